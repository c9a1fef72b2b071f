#pragma once

#include "core/sim/scene.h"

#include <QCoreApplication>
#include <QMessageBox>

namespace carom {

/// Modal prompts and message boxes shared by opening, saving and exporting.
class Dialogs {
    Q_DECLARE_TR_FUNCTIONS(Dialogs)

public:
    struct IntegerField {
        QString label;
        int value;
        Range<int> range;
    };

    /// Shows `text` as plain text, since it may quote a file. Returns the `QMessageBox::StandardButton` pressed.
    static int showMessageBox(QWidget* parent, const QString& text, QMessageBox::StandardButtons buttons,
                              QMessageBox::Icon icon = QMessageBox::Question);

    /// Runs `operation`. If it throws `FileError`, shows the message and returns false.
    static bool runAndReportErrors(QWidget* parent, const std::function<void()>& operation);

    /// Returns a path with the extension of one of `filters`, or an empty string if canceled. `filters` must not be
    /// empty, and each has the form "PNG picture (*.png)".
    static QString promptForSavePath(QWidget* parent, const QString& defaultName, const QStringList& filters);

    /// These return an existing path, or an empty string if canceled. "Any file" is offered after `filter`.
    static QString promptForOpenPath(QWidget* parent, const QString& title, const QString& filter);
    static QString promptForDirectory(QWidget* parent, const QString& title = {});

    static QString getCsvFilter() { return tr("CSV table") + " (*.csv)"; }

    /// Returns one value per item of `fields`, or an empty vector if canceled.
    static std::vector<int> promptForIntegers(QWidget* parent, const QString& title,
                                              const std::vector<IntegerField>& fields);

private:
    /// Returns the directory last stored, or the user's documents directory if there is none.
    static QString getLastDirectory();
    static void storeLastDirectory(const QString& filePath);
};

} // namespace carom
