#include "ui/window/class_overview.h"

#include "core/io/file_io.h"
#include "core/sketch/recording_file.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/style.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QHeaderView>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QTableWidget>

namespace carom {
namespace {

constexpr int thumbnailColumn = 0;
constexpr int nameColumn = 1;
constexpr int findingsColumn = 2;

} // namespace

ClassOverview::ClassOverview(const QString& directory, QStringList sources, QWidget* parent)
    : QDialog(parent), sources_(std::move(sources)), progressBar_(new QProgressBar),
      stopButton_(new QPushButton(tr("Stop"))) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(QFileInfo(directory).fileName());
    resize(scaleToFont(900), scaleToFont(620));
    createTable();
    progressBar_->setRange(0, static_cast<int>(sources_.size()));
    progressBar_->setValue(0);
    progressBar_->setFormat(tr("%v of %m"));
    auto* exportButton = new QPushButton(tr("Export CSV…"));
    auto* buttonRow = new QHBoxLayout;
    buttonRow->addWidget(makeLabel(tr("Double-click a sketch to open it."), "secondary"));
    buttonRow->addWidget(progressBar_, 1);
    for (QPushButton* button : {stopButton_, exportButton}) {
        button->setAutoDefault(false);
        buttonRow->addWidget(button);
    }
    auto* column = new QVBoxLayout(this);
    column->addWidget(table_);
    column->addLayout(buttonRow);
    connect(stopButton_, &QPushButton::clicked, this, &ClassOverview::stopDiagnosis);
    connect(exportButton, &QPushButton::clicked, this, &ClassOverview::exportCsv);
    diagnosis_.emplace(
        sources_.size(), SketchDiagnosis::defaultFrameCount,
        [this](std::size_t index) { return loadSketchRecording(sources_[static_cast<qsizetype>(index)]); },
        [this](std::size_t index, const ClassDiagnosis::Result& result) {
            QMetaObject::invokeMethod(this, [=, this] { showResult(static_cast<int>(index), result); });
        });
}

void ClassOverview::createTable() {
    table_ = new QTableWidget(static_cast<int>(sources_.size()), findingsColumn + 1);
    table_->setAccessibleName(tr("Sketches"));
    table_->setHorizontalHeaderLabels({{}, tr("Sketch"), tr("Findings")});
    table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table_->setSelectionBehavior(QAbstractItemView::SelectRows);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    table_->setTabKeyNavigation(false);
    table_->verticalHeader()->hide();
    table_->horizontalHeader()->setStretchLastSection(true);
    table_->setColumnWidth(thumbnailColumn, ClassDiagnosis::thumbnailSize.width() + 10);
    table_->setColumnWidth(nameColumn, scaleToFont(190));
    for (int row = 0; const QString& source : sources_) {
        table_->setItem(row, thumbnailColumn, new QTableWidgetItem);
        table_->setItem(row, nameColumn, new QTableWidgetItem(QFileInfo(source).fileName()));
        table_->setItem(row++, findingsColumn, new QTableWidgetItem(tr("Not checked yet")));
    }
    connect(table_, &QTableWidget::cellActivated, this, [this](int row) {
        Q_EMIT sketchActivated(sources_[row], findingsByRow_.contains(row) ? findingsByRow_[row] : SketchFindings());
    });
}

void ClassOverview::showResult(int row, const ClassDiagnosis::Result& result) {
    findingsByRow_[row] = result.findings;
    QStringList lines;
    for (const SketchFinding& finding : result.findings)
        lines << (finding.path.isEmpty() ? tr("Frame %1: %2").arg(QString::number(finding.frame), finding.message)
                                         : tr("%1, line %2, frame %3: %4")
                                               .arg(finding.path, QString::number(finding.line),
                                                    QString::number(finding.frame), finding.message));
    table_->item(row, thumbnailColumn)->setData(Qt::DecorationRole, result.thumbnail);
    table_->item(row, findingsColumn)->setText(lines.isEmpty() ? tr("None") : lines.join(u'\n'));
    table_->resizeRowToContents(row);
    progressBar_->setValue(static_cast<int>(findingsByRow_.size()));
    if (progressBar_->value() == progressBar_->maximum())
        stopDiagnosis();
}

void ClassOverview::stopDiagnosis() {
    diagnosis_.reset();
    stopButton_->setEnabled(false);
}

/// Has only the sketches checked so far.
void ClassOverview::exportCsv() {
    const QString path = Dialogs::promptForSavePath(this, windowTitle(), {Dialogs::getCsvFilter()});
    const CsvDialect dialect = CsvDialect::fromLocale();
    QByteArray bytes = SketchDiagnosis::formatCsvHeader(dialect);
    for (const auto& [row, findings] : findingsByRow_)
        bytes += SketchDiagnosis::formatCsvRows(QFileInfo(sources_[row]).fileName(), findings, dialect);
    if (!path.isEmpty())
        Dialogs::runAndReportErrors(this, [&] { writeAtomically(path, bytes); });
}

} // namespace carom
