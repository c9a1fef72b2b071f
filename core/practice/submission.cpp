#include "core/practice/submission.h"

#include "core/io/json_text.h"
#include "core/practice/json_file.h"
#include "core/practice/limits.h"

#include <QJsonDocument>
#include <QRegularExpression>

namespace carom::practice {
namespace {

constexpr qint64 maxAnswersFileBytes = 4 << 20;
constexpr int maxEntryCount = 1000;

bool isAnswersFile(const QFileInfo& file) {
    return file.suffix().compare(Submission::fileSuffix, Qt::CaseInsensitive) == 0;
}

/// Leaves out hidden files and libraries.
QFileInfoList listEntries(const QString& directory, QDir::Filters extraFilters) {
    static const QRegularExpression libraryPattern(R"(^p5\.|\.min\.js$|^(libraries|__MACOSX)$)");
    QFileInfoList entries =
        QDir(directory).entryInfoList({"*.js", "*." + Submission::fileSuffix},
                                      QDir::Files | QDir::NoDotAndDotDot | extraFilters, QDir::Name | QDir::IgnoreCase);
    entries.removeIf([](const QFileInfo& entry) { return entry.fileName().contains(libraryPattern); });
    if (entries.size() > maxEntryCount)
        throw FileError(Submission::tr("%1: the entry count %2 exceeds the limit of %3")
                            .arg(directory, QString::number(entries.size()), QString::number(maxEntryCount)));
    return entries;
}

Submission parseAnswers(const QString& text) {
    const JsonNode root(parseJson(text));
    root["caromAnswers"].readInt(1, 1);
    root.validateKeys({"caromAnswers", "student", "answers"});
    Submission submission{.student = root["student"].readString(maxNameLength)};
    const QJsonObject answers = root["answers"].readObject();
    for (auto answer = answers.begin(); answer != answers.end(); ++answer) {
        if (!answer->isString())
            root["answers"].throwError(Submission::tr("expected a string for %1").arg(quoteText(answer.key())));
        submission.answers[answer.key()] = answer->toString();
    }
    return submission;
}

/// Each script answers the exercise whose id is its name. `sketch.js` is the default.
void readScripts(const QFileInfoList& files, Submission& submission) {
    for (const QFileInfo& file : files)
        submission.answers[file.completeBaseName().toLower()] = readTextFile(file.filePath(), maxSourceFileBytes);
    if (submission.answers.contains("sketch"))
        submission.defaultCode = submission.answers.take("sketch");
}

/// `entry` is a file, or one student's directory, in which the newest answers file replaces any scripts.
Submission loadSubmission(const QFileInfo& entry) {
    Submission submission{.student = entry.isDir() ? entry.fileName() : entry.completeBaseName()};
    try {
        const QFileInfoList files = entry.isDir() ? listEntries(entry.filePath(), {}) : QFileInfoList{entry};
        const auto newestFile = std::ranges::max_element(
            files, {}, [](const QFileInfo& file) { return std::pair(isAnswersFile(file), file.lastModified()); });
        if (newestFile != files.end() && isAnswersFile(*newestFile))
            submission = parseTextFile(newestFile->filePath(), maxAnswersFileBytes, parseAnswers);
        else if (entry.isDir())
            readScripts(files, submission);
        else
            submission.defaultCode = readTextFile(entry.filePath(), maxSourceFileBytes);
    } catch (const FileError& error) {
        submission = {.student = submission.student, .readError = error.message};
    }
    submission.path = entry.filePath();
    return submission;
}

} // namespace

QByteArray Submission::serializeAnswers() const {
    QJsonObject codeById;
    for (const auto& [id, code] : answers.asKeyValueRange())
        codeById[id] = code;
    return QJsonDocument(QJsonObject{{"caromAnswers", 1}, {"student", student}, {"answers", codeById}}).toJson();
}

std::vector<Submission> Submission::loadAll(const QString& path) {
    if (!QFileInfo(path).isDir())
        return {loadSubmission(QFileInfo(path))};
    try {
        std::vector<Submission> submissions;
        std::ranges::transform(listEntries(path, QDir::AllDirs), std::back_inserter(submissions), loadSubmission);
        if (submissions.empty())
            throw FileError(tr("%1: the directory has no .js or .%2 file").arg(path, fileSuffix));
        return submissions;
    } catch (const FileError& error) {
        return {{.path = path, .student = QFileInfo(path).fileName(), .readError = error.message}};
    }
}

} // namespace carom::practice
