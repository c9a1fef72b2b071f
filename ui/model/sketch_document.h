#pragma once

#include "core/sketch/sketch.h"
#include "ui/model/document.h"
#include "ui/model/script_watcher.h"

namespace carom {

/// A sketch with its recorded inputs. Its file, if it has one, is a recording: the student's own files are never
/// written.
class SketchDocument : public Document {
    Q_OBJECT

public:
    SketchDocument();

    /// `source` is empty for work that has no file or example behind it. An empty `recording` closes the sketch.
    void openRecording(SketchRecording recording, const QString& source);
    const SketchRecording& getRecording() const { return recording_; }
    /// Returns a copy of the recording at the target frame.
    SketchRecording makeSnapshot() const;

    /// Logs `event` at the current frame. In the past, it replaces the later inputs.
    void recordEvent(const QJsonObject& event);
    /// Logs `event` only if the current frame is the newest, so that passing over the canvas never changes a replay.
    /// Returns whether it did.
    bool recordPassiveEvent(const QJsonObject& event);
    /// Returns the value that the control `controlId` has been given from `frame` to the current frame, if any.
    std::optional<QString> findPendingValue(int controlId, int frame) const;
    /// Runs the same inputs again, up to the current frame.
    void setSettings(const SketchSettings& settings);
    /// Replaces the file `path`, which the sketch has read, and likewise runs it again.
    void editFile(const QString& path, const QByteArray& bytes);

    QString getTitle() const override;
    bool isModified() const override;
    Serializer createSerializer(bool mayReplay) const override;
    std::unique_ptr<FrameSource> createSource() const override;
    void setPresentedFrame(std::shared_ptr<const Frame> frame) override;
    int getLastKnownFrame() const override;
    bool hasInputBetween(int firstFrame, int lastFrame) const override;
    const Bookmarks& getBookmarks() const override { return recording_.bookmarks; }
    void setBookmarks(const Bookmarks& bookmarks, const QString& undoText) override;
    /// Removes all inputs.
    void restartSimulation() override;

protected:
    void clearModified() override;

private:
    class SwapCommand;
    class BookmarkCommand;
    struct State {
        SketchInputLog inputs;
        SketchSettings settings;
        int frame = 0;
        std::uint64_t revision = 0;
        SketchFiles::Contents edits;
    };

    bool isGenerated() const { return !recording_.sketch.generatedTitle.isEmpty(); }
    void appendEvent(const QJsonObject& event);
    /// Pushes an undo step, and tells the user how many deliberate inputs it removes.
    void replaceInputs(SketchInputLog inputs, int frame, const QString& undoText);
    void swapState(State& state);

    SketchRecording recording_;
    ScriptWatcher watcher_;
    int editFrame_ = 0; ///< Where the next edit returns to, if the last one made the run fail earlier.
    bool hasError_ = false;
    int lastComputedFrame_ = 0;
    int lastRecordedFrame_ = 0; ///< Of the last input that was appended live.
    bool hasDeliberateInput_ = false;
    Bookmarks savedBookmarks_;
    std::uint64_t revision_ = 0;
    std::uint64_t lastRevision_ = 0;
    std::uint64_t savedRevision_ = 0;
};

} // namespace carom
