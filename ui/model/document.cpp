#include "ui/model/document.h"

#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>

namespace carom {
namespace {

constexpr int undoLimit = 500;

/// Returns an empty array unless `path` is a readable regular file.
QByteArray computeFileDigest(const QString& path) {
    QFile file(path);
    QCryptographicHash hash(QCryptographicHash::Blake2b_256);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && hash.addData(&file) ? hash.result()
                                                                                             : QByteArray();
}

} // namespace

Document::Document() {
    undoStack_.setUndoLimit(undoLimit);
}

QString Document::getDisplayName() const {
    if (hasFile_)
        return QFileInfo(source_).completeBaseName();
    QString title = getTitle();
    return title.isEmpty() ? tr("Untitled") : title.replace(QRegularExpression(R"([\\/:*?"<>|])"), " ").simplified();
}

void Document::markSaved(const QString& path) {
    setSource(path, true);
    clearModified();
    Q_EMIT stateChanged();
}

bool Document::hasFileChanged() const {
    const QByteArray digest = hasFile_ ? computeFileDigest(source_) : QByteArray();
    return !digest.isEmpty() && digest != fileDigest_;
}

void Document::setCursor(int frame, int targetFrame) {
    frame_ = frame;
    targetFrame_ = targetFrame;
}

void Document::setViewport(const Viewport& viewport) {
    viewport_ = viewport;
    Q_EMIT stateChanged();
}

void Document::fitViewport() {
    viewport_ = viewport_ || !initialViewport_.region ? std::nullopt : std::optional(Viewport());
    Q_EMIT stateChanged();
}

void Document::resetViewport(const Viewport& initialViewport) {
    initialViewport_ = initialViewport;
    viewport_.reset();
}

void Document::setSource(const QString& source, bool isFile) {
    source_ = source;
    hasFile_ = isFile;
    fileDigest_ = isFile ? computeFileDigest(source) : QByteArray();
}

void Document::requestFrame(int frame) {
    setCursor(frame, frame);
    Q_EMIT frameRequested(frame);
}

} // namespace carom
