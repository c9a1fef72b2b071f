#pragma once

#include "core/frame/stop_condition.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QJsonObject>
#include <QProcess>

#include <expected>

namespace carom {

struct ScriptMessage {
    QJsonObject header;
    QByteArray payload;
};

/// A sandboxed worker process that runs `runtime.js`. It sends requests, and blocks until each has its reply. Use an
/// instance on one thread only; it needs no event loop.
class ScriptProcess {
    Q_DECLARE_TR_FUNCTIONS(ScriptProcess)

public:
    enum class Failure : std::uint8_t { Timeout, OutOfMemory, Crashed, InvalidMessage, Interrupted };

    /// A fork server loads p5.js once, and then runs each answer to an exercise in a sandboxed copy of itself.
    enum class Mode : std::uint8_t { Sketch, ForkServer };

    static constexpr qint64 maxMemoryBytes = 512 << 20;

    /// Finds the runtime from `path` instead of from this program. For tests and benchmarks, before any thread starts.
    static void setProgramPath(const QString& path);

    /// Returns the contents of an installed file, such as `p5-v1.min.js`. Throws `FileError` if it is missing.
    static QByteArray readRuntimeFile(const QString& fileName);

    /// Throws `FileError` if the worker cannot start.
    explicit ScriptProcess(Mode mode = Mode::Sketch);
    ~ScriptProcess();

    /// Gives the worker a new budget of CPU time. The engine's own timeout does not cover promises or regular
    /// expressions.
    void resetTimeout();

    /// Waits for the next request. If `shouldStop` becomes true first, fails with `Interrupted`, and may be called
    /// again. After any other failure, the worker has been killed.
    std::expected<ScriptMessage, Failure> receiveRequest(const StopCondition& shouldStop);
    void sendReply(const ScriptMessage& reply);

    /// Instead of a reply to a fork server. From then on the requests come from the fork, and the limits apply to it.
    std::expected<void, Failure> startFork();
    /// Instead of a reply to a fork. Returns false if the server has ended too.
    [[nodiscard]] bool endFork();

private:
    void sendMessage(const QByteArray& header, const QByteArray& payload);
    std::expected<ScriptMessage, Failure> readMessage(const StopCondition& shouldStop);
    std::expected<QByteArray, Failure> readBytes(qint64 size, const StopCondition& shouldStop = {});
    std::expected<void, Failure> checkLimits();

    QProcess process_;
    qint64 monitoredId_ = 0; ///< The process id of the worker, or of its fork. Killing the worker kills both.
    std::chrono::milliseconds cpuDeadline_{};
    QElapsedTimer sinceLimitCheck_;
    QElapsedTimer sinceMessage_;
};

} // namespace carom
