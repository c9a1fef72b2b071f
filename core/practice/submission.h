#pragma once

#include <QCoreApplication>
#include <QMap>

#include <optional>

namespace carom::practice {

/// What one student handed in.
struct Submission {
    Q_DECLARE_TR_FUNCTIONS(Submission)

public:
    static constexpr QLatin1String fileSuffix{"caromanswers"};

    QString path;
    QString student;
    QMap<QString, QString> answers;     ///< The code, by exercise id.
    std::optional<QString> defaultCode; ///< A script whose name does not say which exercise it answers.
    QString readError;                  ///< If not empty, there are no answers.

    /// Returns the answers file of `student` and `answers`.
    QByteArray serializeAnswers() const;

    /// `path` is an answers file, a script, or a directory of those and of students' directories. An unreadable file
    /// gives a submission with a `readError`, and so does a directory with no submission.
    static std::vector<Submission> loadAll(const QString& path);
};

} // namespace carom::practice
