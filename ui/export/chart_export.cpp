#include "ui/export/chart_export.h"

#include "core/frame/lab_tables.h"
#include "core/io/file_io.h"
#include "ui/export/image_export.h"
#include "ui/export/svg_writer.h"
#include "ui/render/chart.h"

#include <QFileInfo>

namespace carom {
namespace {

constexpr QSize imageSize{900, 420};
constexpr int pixelRatio = 2;

void paintChartPage(QPainter& painter, Chart chart, const QString& title, const Theme& theme) {
    painter.fillRect(QRect({}, imageSize), theme.panelColor);
    QRectF area = QRectF({}, imageSize).adjusted(12, 12, -16, -12);
    painter.setFont(theme.makeFont(16, true));
    painter.setPen(theme.textColor);
    painter.drawText(area.adjusted(8, 0, 0, 0), Qt::AlignTop | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(title, Qt::ElideRight, qRound(area.width()) - 8));
    area.setTop(area.top() + 28);
    if (chart.selection) {
        area.setRight(area.right() - 270);
        paintChartReadout(painter, QRectF(area.right() + 10, area.top() + 20, 260, area.height()), chart, theme);
    }
    chart.cursorX.reset();
    paintChart(painter, area, chart, theme);
}

} // namespace

void saveChart(const Chart& chart, const QString& title, const Theme& theme, const QString& path) {
    const auto paintPage = [&](QPainter& painter) { paintChartPage(painter, chart, title, theme); };
    if (QFileInfo(path).suffix().toLower() == u"csv")
        return writeAtomically(path, LabTables::createChartTable(chart).formatCsv(CsvDialect::fromLocale()));
    if (findImageFormat(path) == ImageFormat::Svg)
        return writeAtomically(path, encodeSvg(title, imageSize, paintPage));
    if (findImageFormat(path) == ImageFormat::Pdf)
        return writeAtomically(path, encodePdf(title, imageSize, paintPage));

    QImage image(imageSize * pixelRatio, QImage::Format_RGB32);
    image.setDevicePixelRatio(pixelRatio);
    QPainter painter(&image);
    paintPage(painter);
    painter.end();
    writeAtomically(path, encodePng(image));
}

} // namespace carom
