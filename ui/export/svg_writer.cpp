#include "ui/export/svg_writer.h"

#include "ui/render/render_state_painter.h"

#include <QBuffer>
#include <QRegularExpression>
#include <QSvgGenerator>

namespace carom {
namespace {

/// Returns the drawing elements that `paintContent` produces, without the enclosing document.
QString generateElements(QSize size, const std::function<void(QPainter&)>& paintContent) {
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setSize(size);
    QPainter painter(&generator);
    paintContent(painter);
    painter.end();
    const QString document = QString::fromUtf8(buffer.data());
    return document.first(document.lastIndexOf(u"</svg>")).sliced(document.indexOf(u"<defs>"));
}

QByteArray makeDocument(const QString& title, QSize size, const QString& elements) {
    QString svg = QStringLiteral(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" version="1.1"
     width="%1pt" height="%2pt" viewBox="0 0 %1 %2">
)")
                      .arg(size.width())
                      .arg(size.height());
    svg += "<title>" + (title.isEmpty() ? "Carom" : title.toHtmlEscaped()) + "</title>\n" + elements + "</svg>\n";

    static const QRegularExpression forbiddenCharacter(R"([\x00-\x08\x0B\x0C\x0E-\x1F\x{FFFE}\x{FFFF}])");
    // The round trip replaces unpaired surrogates, on which a regular expression cannot match.
    return QString::fromUtf8(svg.toUtf8()).replace(forbiddenCharacter, QChar(QChar::ReplacementCharacter)).toUtf8();
}

} // namespace

QByteArray encodeSvg(const QString& title, QSize size, const std::function<void(QPainter&)>& paintContent) {
    return makeDocument(title, size, generateElements(size, paintContent));
}

/// `QSvgGenerator` writes no clip, so each arena is generated apart and wrapped in a clipped group.
QByteArray encodeSvg(const RenderState& state, QSize size) {
    QString svg;
    const QRect targetRect({}, size);
    for (std::size_t paneIndex = 0; const Camera& camera : computePaneCameras(state, targetRect)) {
        const QRect clipRect = camera.viewRect.toAlignedRect();
        svg += QStringLiteral(R"svg(<clipPath id="arena%1"><rect x="%2" y="%3" width="%4" height="%5"/></clipPath>
<g clip-path="url(#arena%1)">
)svg")
                   .arg(paneIndex)
                   .arg(clipRect.x())
                   .arg(clipRect.y())
                   .arg(clipRect.width())
                   .arg(clipRect.height());
        svg += generateElements(size, [&](QPainter& painter) { paintArena(painter, camera, state, paneIndex); });
        svg += "</g>\n";
        ++paneIndex;
    }
    svg += generateElements(size, [&](QPainter& painter) { paintDecorations(painter, targetRect, state); });
    return makeDocument(state.title, size, svg);
}

} // namespace carom
