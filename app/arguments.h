#pragma once

#include "core/io/csv.h"
#include "core/lesson/chapter.h"
#include "core/practice/exercise.h"

#include <QCommandLineParser>

namespace carom {

/// Invalid command-line usage. The program exits with status 2.
struct UsageError : std::exception {
    explicit UsageError(QString text) : message(std::move(text)) {}

    QString message;
};

/// A subcommand's parsed arguments. Each accessor throws `UsageError` for an invalid argument.
class Arguments : public QCommandLineParser {
    Q_DECLARE_TR_FUNCTIONS(Arguments)

public:
    /// Declares SOURCE and `--set`.
    void addSource(bool allowsSketch = false);
    /// Loads the first operand, which must exist, with the `--set` overrides. Throws `FileError` if the source is
    /// invalid. Prints a warning for each spawn input that lacks free space, in the frames that the command covers.
    SceneFile loadSource() const;

    /// Declares `--decimal-comma`, which `getCsvDialect()` reads.
    void addCsvDialectOption();
    CsvDialect getCsvDialect() const;

    /// Declares EXERCISE.
    void addExercise();
    /// Returns the exercise whose id is the first operand, which must exist.
    const practice::Exercise& getExercise() const;

    /// Returns the positional arguments, whose count must be in [`minCount`, `maxCount`].
    QStringList requireOperands(int minCount, int maxCount) const;
    /// Returns the value of `option`, which must be in the inclusive `range`. The option is required unless there is a
    /// `defaultValue`, which is not range-checked.
    int parseIntegerOption(const QString& option, Range<int> range, std::optional<int> defaultValue = {}) const;

private:
    SceneFile loadSourceWithOverrides() const;
};

} // namespace carom
