#pragma once

#include "core/frame/frame_source.h"

#include <QObject>
#include <QUndoStack>

namespace carom {

/// Something that can be played, edited and saved. It holds all that defines its run, so no edit, undo or save waits
/// for the `FrameSource` that computes the run.
class Document : public QObject {
    Q_OBJECT

public:
    /// Returns the contents of the file, or `std::nullopt` if the callback cancels. Throws `FileError`. It holds a copy
    /// of the document, so any thread may call it.
    using Serializer = std::function<std::optional<QByteArray>(const ProgressCallback&)>;

    Document();

    /// Returns a chapter id, an absolute path, or an empty string for work that has no file yet.
    const QString& getSource() const { return source_; }
    bool hasFile() const { return hasFile_; }
    QUndoStack& getUndoStack() { return undoStack_; }

    /// Returns the file's base name, or else the title without the characters that file names forbid. It is also the
    /// default name for saved and exported files.
    QString getDisplayName() const;
    virtual QString getTitle() const = 0;

    /// Whether there is work that closing the document would lose.
    virtual bool isModified() const = 0;

    /// If `mayReplay` is false, the serializer leaves out any state that it would have to compute.
    virtual Serializer createSerializer(bool mayReplay) const = 0;
    /// Records that the current contents are now in the file `path`.
    void markSaved(const QString& path);
    /// Whether the document's file exists, with other contents than when it was opened or saved.
    bool hasFileChanged() const;

    /// Returns a source at frame 0. `sourceInvalidated()` and `inputsEdited()` keep it up to date.
    virtual std::unique_ptr<FrameSource> createSource() const = 0;

    /// Returns the frame at which edits apply.
    int getFrame() const { return frame_; }
    /// Returns the target of a seek in progress, or else `getFrame()`. Saving stores this one.
    int getTargetFrame() const { return targetFrame_; }
    void setCursor(int frame, int targetFrame);
    /// `frame` must reflect every edit so far.
    virtual void setPresentedFrame(std::shared_ptr<const Frame> frame) = 0;

    /// Returns the frame at which playback calls `restartLoop()`, or 0 for none.
    virtual int getLoopFrame() const { return 0; }
    virtual void restartLoop() {}
    virtual void restartSimulation() = 0;

    /// Returns the last frame that has been computed or has an input.
    virtual int getLastKnownFrame() const = 0;
    /// Returns the frame at which the timeline ends until the run passes it, or 0 for the default.
    virtual int getPreferredLength() const { return 0; }
    /// Whether the timeline should mark an input in [`firstFrame`, `lastFrame`].
    virtual bool hasInputBetween(int firstFrame, int lastFrame) const = 0;

    virtual const Bookmarks& getBookmarks() const = 0;
    /// `undoText` labels the undo command.
    virtual void setBookmarks(const Bookmarks& bookmarks, const QString& undoText) = 0;

    /// The viewport is neither undoable nor unsaved work.
    const Viewport& getViewport() const { return viewport_ ? *viewport_ : initialViewport_; }
    void setViewport(const Viewport& viewport);
    /// Restores the viewport that the document opened with or, if that is the present one, shows the whole arena.
    void fitViewport();

Q_SIGNALS:
    /// Other contents replaced the document's. Precedes `frameRequested()`.
    void opened();
    /// A new source must be created. Precedes `frameRequested()`.
    void sourceInvalidated();
    void inputsEdited(const carom::SourceEdit& edit);
    void frameRequested(int frame);
    void stateChanged();
    /// An edit was refused, or had a side effect that the user must know of.
    void messageRaised(const QString& message);

protected:
    void setSource(const QString& source, bool isFile);
    /// Emits no signal.
    void resetViewport(const Viewport& initialViewport);
    /// Moves the cursor to `frame`, and emits `frameRequested()`.
    void requestFrame(int frame);
    /// Makes the current contents the reference for `isModified()`.
    virtual void clearModified() = 0;

private:
    QUndoStack undoStack_;
    QString source_;
    bool hasFile_ = false;
    QByteArray fileDigest_;
    Viewport initialViewport_;
    std::optional<Viewport> viewport_; ///< Unset until the user changes it.
    int frame_ = 0;
    int targetFrame_ = 0;
};

} // namespace carom
