#include "ui/render/render_state.h"

#include "core/lesson/display_text.h"

namespace carom {

bool hasBug(const Pane& pane) {
    return DisplayText::hasIntentionalBug(pane.world->settings);
}

RenderState makeRenderState(const Chapter& chapter, std::shared_ptr<const Frame> frame, const Theme& theme) {
    const QString frameText = chapter.units.formatFrameTime(frame->time, chapter.scene.world.settings.dt);
    RenderState state{.panes = std::vector<PaneState>(frame->panes.size()),
                      .theme = theme,
                      .title = chapter.title,
                      .viewport = chapter.viewport,
                      .instruments = chapter.instruments,
                      .startsWithBug = DisplayText::hasIntentionalBug(chapter.scene.world.settings),
                      .hasDarkArena = chapter.hasDarkArena,
                      .tintsBackgroundOnHit = chapter.tintsBackgroundOnHit,
                      .selected = frame->options.selection,
                      .hint = chapter.title.isEmpty() ? frameText : chapter.title.simplified() + " · " + frameText,
                      .notice = frame->notice};
    state.frame = std::move(frame);
    return state;
}

} // namespace carom
