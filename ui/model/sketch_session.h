#pragma once

#include "ui/model/session.h"
#include "ui/model/sketch_document.h"
#include "ui/sketch_source/class_diagnosis.h"
#include "ui/sketch_source/sketch_frame.h"

namespace carom {

struct SourceLine {
    QString path;
    int line = 0; ///< 0 for none.

    friend bool operator==(const SourceLine&, const SourceLine&) = default;
};

/// The state that a sketch's canvas and panels share.
class SketchSession : public Session {
    Q_OBJECT

public:
    SketchSession();

    SketchDocument document;
    Playback playback{document};

    Document& getDocument() override { return document; }
    Playback& getPlayback() override { return playback; }
    std::vector<int> listMarkedFrames() const override;
    const SketchFrame& getFrame() const { return static_cast<const SketchFrame&>(*playback.getFrame()); }

    const QStringList& getPlottedVariables() const { return options_.plottedVariables; }
    /// Adds the variable `name` to the plot, or removes it. The oldest gives way when all colors are in use.
    void togglePlottedVariable(const QString& name);
    /// Selects the part of the canvas that frames show, and its `size` in device px. A null `region` is all of it.
    void setImageGeometry(const QRectF& region, QSize size);
    void setShowsOriginal(bool showsOriginal);

    /// Picks the topmost shape at `point`, or the one beneath the picked one, once the frame has its trace.
    void pickShape(QPointF point);
    const TracedShape* findPickedShape() const;

    int getStepIndex() const { return options_.stepIndex; }
    const TraceStep* findSelectedStep() const;
    /// An `index` that the trace does not have selects none, and so shows the whole frame.
    void selectStep(int index);
    /// Goes to the next frame, or the previous one if `direction` is -1, at which the condition or the variable that
    /// was last clicked changes.
    void seekToChange(int direction);

    /// That of the last picked shape, selected step or shown finding.
    const SourceLine& getMarkedLine() const { return markedLine_; }
    const SourceLine& getPointedLine() const { return pointedLine_; }
    void setPointedLine(const SourceLine& line);

    /// Returns the path of the file whose code is shown, or an empty string.
    const QString& getShownPath() const { return shownPath_; }
    void setShownPath(const QString& path) { shownPath_ = path; }

    /// Unset until the diagnosis of the present code has finished.
    const std::optional<SketchFindings>& getFindings() const { return findings_; }
    int getDiagnosedFrame() const { return diagnosedFrame_; }
    void showFinding(const SketchFinding& finding);

Q_SIGNALS:
    void findingsChanged();
    void chapterRequested(const QString& chapterId);
    /// Emitted on the diagnosis's thread.
    void diagnosisDelivered(QPrivateSignal);

protected:
    void notifyChanged() override;

private:
    void resetInspection();
    void applyPendingPick();
    void startDiagnosis();
    void takeDeliveredFindings();

    FrameOptions options_{.showsOriginal = true};
    std::optional<QPointF> pendingPick_;
    double stepFrameTime_ = 0; ///< Of the frame that `options_.stepIndex` is in.
    QString shownPath_;
    SourceLine markedLine_;
    SourceLine pointedLine_;
    std::optional<SketchFindings> findings_;
    int diagnosedFrame_ = 0;
    bool hasUndiagnosedInput_ = false;
    std::mutex deliveryMutex_; ///< Guards the next member while `diagnosis_` exists.
    std::optional<SketchFindings> deliveredFindings_;
    std::optional<ClassDiagnosis> diagnosis_;
};

} // namespace carom
