#pragma once

#include "ui/model/editor_session.h"
#include "ui/panels/playback_tool_bar.h"

namespace carom {

/// Adds the controls that only a scene has: collisions, the phases of a step, and prediction.
class ScenePlaybackToolBar : public PlaybackToolBar {
    Q_OBJECT

public:
    explicit ScenePlaybackToolBar(EditorSession& session);

private:
    void addCollisionButtons();
    void addOptionActions();
    void syncWithScene();
    void advancePrediction();
    void reportNoCollision();

    EditorSession& session_;
    QAction* predictAction_ = nullptr;
    QWidgetList collisionButtons_;
};

} // namespace carom
