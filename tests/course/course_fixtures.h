#pragma once

#include "core/io/catalog.h"
#include "ui/export/export_source.h"

#include <QJsonDocument>
#include <QTest>

namespace carom {

/// Adds the data column `id`, with one row per built-in chapter.
inline void addChapterRows() {
    QTest::addColumn<QString>("id");
    for (const Lesson& lesson : getCourse())
        for (const Lesson::Entry& entry : lesson.chapters)
            QTest::newRow(qPrintable(entry.source)) << entry.source;
}

/// Loads `chapterId`, with the keys of the JSON object `overridesJson` replacing those in the file.
inline Chapter loadChapterFixture(const QString& chapterId, const char* overridesJson = "{}") {
    return loadSource(chapterId, QJsonDocument::fromJson(overridesJson).object()).chapter;
}

inline RenderState computeRenderState(const SceneFile& sceneFile, ThemeKind themeKind = ThemeKind::Light) {
    return *ExportSource(sceneFile, Theme::fromKind(themeKind)).computeRenderState(sceneFile.frame);
}

/// Returns a timeline at frame 0, with a second run if `chapter` has a comparison rule.
inline Timeline makeChapterTimeline(const Chapter& chapter, InputLog inputs = {}) {
    return {buildWorld(chapter.scene), std::move(inputs), chapter.comparisonRule};
}

inline const Body& getBody(const Timeline& timeline, int bodyId, std::size_t runIndex = 0) {
    return *timeline.getRuns()[runIndex].getWorld().findBody(bodyId);
}

inline Timeline runChapterToFrame(int frame, const QString& chapterId, const char* overridesJson = "{}",
                                  InputLog inputs = {}) {
    Timeline timeline = makeChapterTimeline(loadChapterFixture(chapterId, overridesJson), std::move(inputs));
    timeline.seekToFrame(frame);
    return timeline;
}

inline Input makeSetParameterInput(int bodyId, QStringView key, double value) {
    return input::SetProperty{findParameter(EntityRef::Kind::Body, key), EntityRef::fromBody(bodyId), value};
}

inline Replay startChapter(const QString& chapterId, const QJsonObject& overrides = {}) {
    return Replay(buildWorld(loadSource(chapterId, overrides).chapter.scene));
}

} // namespace carom
