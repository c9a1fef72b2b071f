#include "ui/model/sketch_document.h"

#include "core/sketch/recording_file.h"
#include "ui/sketch_source/sketch_source.h"

#include <QFileInfo>

#include <ranges>
#include <utility>

namespace carom {
namespace {

bool isDeliberate(const SketchInput& input) {
    return input.event["type"] != "mousemove";
}

/// Appends, at `frame`, the release of each key and button that is down after `inputs`.
void appendReleases(SketchInputLog& inputs, int frame) {
    std::map<QString, QJsonObject> releases;
    for (const auto& [inputFrame, event] : inputs) {
        const QString type = event["type"].toString();
        const bool isKey = type.startsWith(u"key");
        const QString id = isKey ? event["key"].toString() : QStringLiteral("button %1").arg(event["button"].toInt());
        if (type.endsWith(u"up"))
            releases.erase(id);
        else if (type.endsWith(u"down"))
            releases[id] = isKey ? QJsonObject{{"type", "keyup"}, {"key", id}}
                                 : QJsonObject{{"type", "mouseup"}, {"button", event["button"].toInt()}};
    }
    for (const QJsonObject& event : releases | std::views::values)
        inputs.push_back({frame, event});
}

} // namespace

class SketchDocument::SwapCommand : public QUndoCommand {
public:
    SwapCommand(SketchDocument& document, State state, const QString& text)
        : QUndoCommand(text), document_(document), state_(std::move(state)) {}

    void redo() override { document_.swapState(state_); }
    void undo() override { document_.swapState(state_); }

private:
    SketchDocument& document_;
    State state_;
};

class SketchDocument::BookmarkCommand : public QUndoCommand {
public:
    BookmarkCommand(SketchDocument& document, Bookmarks bookmarks, const QString& text)
        : QUndoCommand(text), document_(document), bookmarks_(std::move(bookmarks)) {}

    void redo() override {
        std::swap(bookmarks_, document_.recording_.bookmarks);
        Q_EMIT document_.stateChanged();
    }
    void undo() override { redo(); }

private:
    SketchDocument& document_;
    Bookmarks bookmarks_;
};

SketchDocument::SketchDocument() {
    connect(&watcher_, &ScriptWatcher::scriptChanged, this, [this](const QString& path, const QByteArray& bytes) {
        editFile(path, bytes);
        Q_EMIT messageRaised(tr("%1 has changed on disk, and was reloaded. Undo restores the last version.").arg(path));
    });
}

void SketchDocument::editFile(const QString& path, const QByteArray& bytes) {
    SketchFiles::Contents edits = recording_.sketch.edits;
    edits[path] = bytes;
    if (recording_.sketch.files->readFile(path) == bytes)
        edits.erase(path);
    editFrame_ = std::max(getTargetFrame(), hasError_ ? editFrame_ : 0);
    getUndoStack().push(
        new SwapCommand(*this, {recording_.inputs, recording_.settings, editFrame_, ++lastRevision_, std::move(edits)},
                        tr("Edit the Code")));
}

void SketchDocument::openRecording(SketchRecording recording, const QString& source) {
    setSource(source, isRecordingPath(source));
    recording_ = std::move(recording);
    recording_.isInteractive = true;
    watcher_.watchSketch(recording_.sketch);
    editFrame_ = 0;
    lastComputedFrame_ = recording_.frame;
    lastRecordedFrame_ = 0;
    hasDeliberateInput_ = false;
    resetViewport({});
    clearModified();
    getUndoStack().clear();
    Q_EMIT opened();
    requestFrame(recording_.frame);
    Q_EMIT stateChanged();
}

SketchRecording SketchDocument::makeSnapshot() const {
    SketchRecording snapshot = recording_;
    snapshot.frame = getTargetFrame();
    return snapshot;
}

void SketchDocument::appendEvent(const QJsonObject& event) {
    SketchInputLog& inputs = recording_.inputs;
    // A tick that fell short of its target may already have inputs there.
    const SketchInput input{std::max(getFrame(), inputs.empty() ? 0 : inputs.back().frame), event};
    Q_EMIT inputsEdited(SketchInputEdit{inputs.size(), {input}});
    inputs.push_back(input);
    lastRecordedFrame_ = input.frame;
    hasDeliberateInput_ |= isDeliberate(input);
    revision_ = ++lastRevision_;
    Q_EMIT stateChanged();
}

bool SketchDocument::recordPassiveEvent(const QJsonObject& event) {
    const SketchInputLog& inputs = recording_.inputs;
    const bool isNewest = getFrame() >= lastComputedFrame_ &&
                          (inputs.empty() || inputs.back().frame <= std::max(getFrame(), lastRecordedFrame_));
    if (isNewest)
        appendEvent(event);
    return isNewest;
}

void SketchDocument::recordEvent(const QJsonObject& event) {
    if (recordPassiveEvent(event))
        return;
    const int frame = getFrame();
    SketchInputLog inputs(recording_.inputs.begin(),
                          std::ranges::upper_bound(recording_.inputs, frame, {}, &SketchInput::frame));
    if (inputs.size() < recording_.inputs.size())
        appendReleases(inputs, frame);
    inputs.push_back({frame, event});
    replaceInputs(std::move(inputs), frame, tr("New Input"));
}

void SketchDocument::restartSimulation() {
    if (recording_.inputs.empty())
        requestFrame(0);
    else
        replaceInputs({}, 0, tr("Restart"));
}

void SketchDocument::replaceInputs(SketchInputLog inputs, int frame, const QString& undoText) {
    const auto firstRemoved = std::ranges::mismatch(recording_.inputs, inputs).in1;
    const auto removedCount = std::count_if(firstRemoved, recording_.inputs.end(), isDeliberate);
    const bool removesAny = firstRemoved != recording_.inputs.end();
    getUndoStack().push(new SwapCommand(
        *this, {std::move(inputs), recording_.settings, frame, ++lastRevision_, recording_.sketch.edits}, undoText));
    if (removesAny)
        Q_EMIT messageRaised(removedCount > 0 ? tr("Recorded clicks or keys were removed. Undo restores them.")
                                              : tr("Recorded mouse movement was removed. Undo restores it."));
}

void SketchDocument::setSettings(const SketchSettings& settings) {
    if (settings != recording_.settings)
        getUndoStack().push(new SwapCommand(
            *this, {recording_.inputs, settings, getTargetFrame(), ++lastRevision_, recording_.sketch.edits},
            tr("Change the Settings")));
}

void SketchDocument::swapState(State& state) {
    const auto firstChanged = std::ranges::mismatch(state.inputs, recording_.inputs).in1;
    const SketchInputEdit edit{static_cast<std::size_t>(firstChanged - state.inputs.begin()),
                               {firstChanged, state.inputs.end()}};
    const int frame = std::exchange(state.frame, getTargetFrame());
    std::swap(state.inputs, recording_.inputs);
    std::swap(state.settings, recording_.settings);
    std::swap(state.edits, recording_.sketch.edits);
    std::swap(state.revision, revision_);
    lastComputedFrame_ = frame;
    lastRecordedFrame_ = 0;
    hasDeliberateInput_ = std::ranges::any_of(recording_.inputs, isDeliberate);
    if (state.settings == recording_.settings && state.edits == recording_.sketch.edits)
        Q_EMIT inputsEdited(edit);
    else
        Q_EMIT sourceInvalidated();
    requestFrame(frame);
    Q_EMIT stateChanged();
}

std::optional<QString> SketchDocument::findPendingValue(int controlId, int frame) const {
    const SketchInputLog& inputs = recording_.inputs;
    const std::ranges::subrange pendingInputs(
        std::ranges::lower_bound(inputs, frame, {}, &SketchInput::frame),
        std::ranges::upper_bound(inputs, std::max(frame, getFrame()), {}, &SketchInput::frame));
    const auto last = std::ranges::find_last_if(
        pendingInputs, [=](const SketchInput& input) { return input.event["control"] == controlId; });
    return last.empty() ? std::nullopt : std::optional(last.front().event["value"].toString());
}

QString SketchDocument::getTitle() const {
    const Lesson examples = Sketch::getExamples();
    if (const auto example = std::ranges::find(examples.chapters, getSource(), &Lesson::Entry::source);
        example != examples.chapters.end())
        return example->title;
    if (getSource().isEmpty())
        return isGenerated() ? tr("%1, as a sketch").arg(recording_.sketch.generatedTitle) : tr("Untitled sketch");
    // Most sketches have one of these names, so their directory tells them apart.
    const QFileInfo fileInfo(getSource());
    const bool isGeneric = fileInfo.isFile() && QStringList{"sketch", "index"}.contains(fileInfo.completeBaseName());
    return isGeneric          ? QFileInfo(fileInfo.path()).fileName()
           : fileInfo.isDir() ? fileInfo.fileName()
                              : fileInfo.completeBaseName();
}

void SketchDocument::setBookmarks(const Bookmarks& bookmarks, const QString& undoText) {
    getUndoStack().push(new BookmarkCommand(*this, bookmarks, undoText));
}

void SketchDocument::clearModified() {
    savedRevision_ = revision_;
    savedBookmarks_ = recording_.bookmarks;
}

bool SketchDocument::isModified() const {
    if (recording_.bookmarks != savedBookmarks_)
        return true;
    if (hasFile() || !recording_.sketch.files)
        return revision_ != savedRevision_;
    const auto isStored = [this](const auto& edit) { return watcher_.isStored(edit.first, edit.second); };
    const bool isOwnSketch = !isGenerated() && !Sketch::isExample(getSource());
    return !std::ranges::all_of(recording_.sketch.edits, isStored) ||
           (isOwnSketch && (getSource().isEmpty() || hasDeliberateInput_));
}

Document::Serializer SketchDocument::createSerializer(bool /*mayReplay*/) const {
    return [snapshot = makeSnapshot()](const ProgressCallback&) {
        return std::optional(serializeSketchRecording(snapshot));
    };
}

std::unique_ptr<FrameSource> SketchDocument::createSource() const {
    return std::make_unique<SketchSource>(recording_);
}

void SketchDocument::setPresentedFrame(std::shared_ptr<const Frame> frame) {
    lastComputedFrame_ = std::max(lastComputedFrame_, static_cast<const SketchFrame&>(*frame).lastComputedFrame);
    watcher_.watchSketch(recording_.sketch);
    hasError_ = frame->isLast || !frame->isTargetReached;
    if (frame->isLast)
        lastComputedFrame_ = frame->index;
}

int SketchDocument::getLastKnownFrame() const {
    return std::max(lastComputedFrame_, recording_.inputs.empty() ? 0 : recording_.inputs.back().frame);
}

bool SketchDocument::hasInputBetween(int firstFrame, int lastFrame) const {
    const SketchInputLog& inputs = recording_.inputs;
    return std::any_of(std::ranges::lower_bound(inputs, firstFrame, {}, &SketchInput::frame),
                       std::ranges::upper_bound(inputs, lastFrame, {}, &SketchInput::frame), isDeliberate);
}

} // namespace carom
