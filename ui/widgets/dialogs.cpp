#include "ui/widgets/dialogs.h"

#include "core/io/file_error.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QSettings>
#include <QSpinBox>
#include <QStandardPaths>

namespace carom {
namespace {

QString parseFilterSuffix(const QString& filter) {
    return filter.section("*.", -1).chopped(1);
}

} // namespace

int Dialogs::showMessageBox(QWidget* parent, const QString& text, QMessageBox::StandardButtons buttons,
                            QMessageBox::Icon icon) {
    QMessageBox messageBox(icon, QStringLiteral("Carom"), text, buttons, parent);
    messageBox.setTextFormat(Qt::PlainText);
    return messageBox.exec();
}

bool Dialogs::runAndReportErrors(QWidget* parent, const std::function<void()>& operation) {
    try {
        operation();
        return true;
    } catch (const FileError& error) {
        showMessageBox(parent, error.message, QMessageBox::Ok, QMessageBox::Warning);
        return false;
    }
}

QString Dialogs::promptForSavePath(QWidget* parent, const QString& defaultName, const QStringList& filters) {
    QFileDialog dialog(parent, tr("Save"), getLastDirectory());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    dialog.setDefaultSuffix(parseFilterSuffix(filters.first()));
    dialog.selectFile(defaultName);
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog,
                     [&dialog](const QString& filter) { dialog.setDefaultSuffix(parseFilterSuffix(filter)); });
    if (dialog.exec() != QDialog::Accepted)
        return {};
    QString path = dialog.selectedFiles().first();
    // `QFileDialog` omits the default suffix from a name that contains a dot, such as "speed 2.5".
    const auto matchesFilter = [&path](const QString& filter) {
        return path.endsWith(u'.' + parseFilterSuffix(filter), Qt::CaseInsensitive);
    };
    if (std::ranges::none_of(filters, matchesFilter)) {
        path += u'.' + dialog.defaultSuffix();
        if (QFileInfo::exists(path) && showMessageBox(parent, tr("%1 exists already. Replace it?").arg(path),
                                                      QMessageBox::Yes | QMessageBox::No) != QMessageBox::Yes)
            return {};
    }
    storeLastDirectory(path);
    return path;
}

QString Dialogs::promptForOpenPath(QWidget* parent, const QString& title, const QString& filter) {
    QString path =
        QFileDialog::getOpenFileName(parent, title, getLastDirectory(), filter + ";;" + tr("Any file") + " (*)");
    if (!path.isEmpty())
        storeLastDirectory(path);
    return path;
}

QString Dialogs::promptForDirectory(QWidget* parent, const QString& title) {
    return QFileDialog::getExistingDirectory(parent, title, getLastDirectory());
}

std::vector<int> Dialogs::promptForIntegers(QWidget* parent, const QString& title,
                                            const std::vector<IntegerField>& fields) {
    QDialog dialog(parent);
    dialog.setWindowTitle(title);
    auto* form = new QFormLayout(&dialog);
    for (const IntegerField& field : fields) {
        auto* spinBox = new QSpinBox;
        spinBox->setRange(field.range.min, field.range.max);
        spinBox->setValue(field.value);
        spinBox->setAccessibleName(field.label);
        form->addRow(field.label, spinBox);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);

    std::vector<int> values;
    if (dialog.exec() == QDialog::Accepted)
        std::ranges::transform(dialog.findChildren<QSpinBox*>(), std::back_inserter(values), &QSpinBox::value);
    return values;
}

QString Dialogs::getLastDirectory() {
    return QSettings().value("folder", QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation)).toString();
}

void Dialogs::storeLastDirectory(const QString& filePath) {
    QSettings().setValue("folder", QFileInfo(filePath).absolutePath());
}

} // namespace carom
