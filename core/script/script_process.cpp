#include "core/script/script_process.h"

#include "core/io/file_io.h"
#include "core/script/message_prefix.h"

#include <QDir>
#include <QJsonDocument>
#include <QtEndian>

#ifdef Q_OS_LINUX
#include <unistd.h>
#endif

namespace carom {
namespace {

using namespace std::chrono_literals;

constexpr int pollIntervalMs = 10;
/// Of all the worker's threads. It exceeds `scriptTimeoutSeconds`, so that the engine can first report the line.
constexpr std::chrono::milliseconds cpuTimeout = std::chrono::seconds(scriptTimeoutSeconds) + 1500ms;
/// For a worker that hangs without using CPU time.
constexpr qint64 idleTimeoutMs = 30'000;
constexpr std::uint32_t maxHeaderSize = 64 << 20;
constexpr std::uint32_t maxPayloadSize = 256 << 20;

struct ProcessUsage {
    std::chrono::milliseconds cpuTime{};
    qint64 residentBytes = 0;
};

ProcessUsage readProcessUsage([[maybe_unused]] qint64 processId) {
#ifdef Q_OS_LINUX
    QFile statFile(QStringLiteral("/proc/%1/stat").arg(processId));
    const QByteArray text = statFile.open(QIODevice::ReadOnly) ? statFile.readAll() : QByteArray();
    // The fields after the name, of which the first is field 3 of proc(5).
    const QByteArrayList fields = text.mid(text.lastIndexOf(')') + 2).split(' ');
    const auto getField = [&](int number) { return fields.value(number - 3).toLongLong(); };
    return {std::chrono::milliseconds((getField(14) + getField(15)) * 1000 / sysconf(_SC_CLK_TCK)),
            getField(24) * sysconf(_SC_PAGESIZE)};
#else
    return {};
#endif
}

QString programDirectoryOverride;

/// The files are in `runtime` beside the program in a build directory, and in `lib/carom` once installed.
QString findRuntimeFile(const QString& fileName) {
    const QDir programDirectory(programDirectoryOverride.isEmpty() ? QCoreApplication::applicationDirPath()
                                                                   : programDirectoryOverride);
    return programDirectory.filePath((programDirectory.exists("runtime") ? "runtime/" : "../lib/carom/") + fileName);
}

} // namespace

void ScriptProcess::setProgramPath(const QString& path) {
    programDirectoryOverride = QFileInfo(path).path();
}

QByteArray ScriptProcess::readRuntimeFile(const QString& fileName) {
    return readFileBytes(findRuntimeFile(fileName), maxHeaderSize);
}

ScriptProcess::ScriptProcess(Mode mode) {
    QProcessEnvironment environment;
    environment.insert("TZ", "UTC");
    environment.insert("LC_ALL", "en_US.UTF-8");
    process_.setProcessEnvironment(environment);
    process_.setStandardErrorFile(QProcess::nullDevice());
    process_.start(findRuntimeFile("carom-worker"),
                   mode == Mode::ForkServer ? QStringList{"--fork-server"} : QStringList());
    if (!process_.waitForStarted())
        throw FileError(tr("%1 could not start: %2").arg(process_.program(), process_.errorString()));
    monitoredId_ = process_.processId();
    sendMessage(readRuntimeFile("runtime.js"), {});
    sinceLimitCheck_.start();
    resetTimeout();
}

ScriptProcess::~ScriptProcess() {
    process_.kill();
    process_.waitForFinished();
}

void ScriptProcess::resetTimeout() {
    cpuDeadline_ = readProcessUsage(monitoredId_).cpuTime + cpuTimeout;
}

std::expected<ScriptMessage, ScriptProcess::Failure> ScriptProcess::receiveRequest(const StopCondition& shouldStop) {
    sinceMessage_.start();
    std::expected<ScriptMessage, Failure> request = readMessage(shouldStop);
    if (!request && request.error() != Failure::Interrupted)
        process_.kill();
    return request;
}

void ScriptProcess::sendReply(const ScriptMessage& reply) {
    sendMessage(QJsonDocument(reply.header).toJson(QJsonDocument::Compact), reply.payload);
}

std::expected<void, ScriptProcess::Failure> ScriptProcess::startFork() {
    sendReply({});
    return receiveRequest({}).transform([this](const ScriptMessage& message) {
        monitoredId_ = message.header["processId"].toInteger();
        resetTimeout();
    });
}

bool ScriptProcess::endFork() {
    monitoredId_ = process_.processId();
    resetTimeout();
    sendMessage({}, {});
    return receiveRequest({}).has_value();
}

void ScriptProcess::sendMessage(const QByteArray& header, const QByteArray& payload) {
    const MessagePrefix prefix{static_cast<std::uint32_t>(header.size()), static_cast<std::uint32_t>(payload.size())};
    process_.write(reinterpret_cast<const char*>(&prefix), sizeof prefix);
    process_.write(header);
    process_.write(payload);
}

std::expected<ScriptMessage, ScriptProcess::Failure> ScriptProcess::readMessage(const StopCondition& shouldStop) {
    const auto prefixBytes = readBytes(sizeof(MessagePrefix), shouldStop);
    if (!prefixBytes)
        return std::unexpected(prefixBytes.error());
    const auto prefix = qFromUnaligned<MessagePrefix>(prefixBytes->constData());
    if (prefix.headerSize > maxHeaderSize || prefix.payloadSize > maxPayloadSize)
        return std::unexpected(Failure::OutOfMemory);
    const auto header = readBytes(prefix.headerSize);
    const auto payload = header ? readBytes(prefix.payloadSize) : header;
    if (!payload)
        return std::unexpected(payload.error());
    const QJsonDocument document = QJsonDocument::fromJson(*header);
    if (!document.isObject())
        return std::unexpected(Failure::InvalidMessage);
    return ScriptMessage{document.object(), *payload};
}

std::expected<QByteArray, ScriptProcess::Failure> ScriptProcess::readBytes(qint64 size,
                                                                           const StopCondition& shouldStop) {
    for (;;) {
        if (shouldStop())
            return std::unexpected(Failure::Interrupted);
        if (const std::expected<void, Failure> result = checkLimits(); !result)
            return std::unexpected(result.error());
        if (process_.bytesAvailable() >= size)
            return process_.read(size);
        if (process_.state() == QProcess::NotRunning)
            return std::unexpected(Failure::Crashed);
        process_.waitForReadyRead(pollIntervalMs);
    }
}

std::expected<void, ScriptProcess::Failure> ScriptProcess::checkLimits() {
    if (!sinceLimitCheck_.hasExpired(pollIntervalMs - 1))
        return {};
    sinceLimitCheck_.start();
    const ProcessUsage usage = readProcessUsage(monitoredId_);
    if (usage.residentBytes > maxMemoryBytes)
        return std::unexpected(Failure::OutOfMemory);
    if (usage.cpuTime > cpuDeadline_ || sinceMessage_.hasExpired(idleTimeoutMs))
        return std::unexpected(Failure::Timeout);
    return {};
}

} // namespace carom
