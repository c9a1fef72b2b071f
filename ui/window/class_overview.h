#pragma once

#include "ui/sketch_source/class_diagnosis.h"

#include <QDialog>

class QProgressBar;
class QTableWidget;

namespace carom {

/// Shows a thumbnail and the findings of each sketch of a class, as they are computed.
class ClassOverview : public QDialog {
    Q_OBJECT

public:
    ClassOverview(const QString& directory, QStringList sources, QWidget* parent);

Q_SIGNALS:
    /// `findings` is empty if the sketch has not been checked.
    void sketchActivated(const QString& source, const SketchFindings& findings);

private:
    void createTable();
    void showResult(int row, const ClassDiagnosis::Result& result);
    void stopDiagnosis();
    void exportCsv();

    const QStringList sources_;
    std::map<int, SketchFindings> findingsByRow_;
    QTableWidget* table_ = nullptr;
    QProgressBar* progressBar_ = nullptr;
    QPushButton* stopButton_ = nullptr;
    std::optional<ClassDiagnosis> diagnosis_;
};

} // namespace carom
