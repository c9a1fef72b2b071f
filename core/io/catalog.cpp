#include "core/io/catalog.h"

#include "core/io/file_io.h"
#include "core/io/json_node.h"
#include "core/io/json_text.h"

#include <QCollator>
#include <QDir>

namespace carom {
namespace {

QString makeResourcePath(const QString& chapterId) {
    return ":/lessons/" + chapterId + ".carom";
}

QJsonObject loadResourceJson(const QString& path) {
    return parseJson(readTextFile(path, maxSceneFileBytes));
}

void translateChapter(Chapter& chapter) {
    chapter.title = translateCourseText(chapter.title);
    chapter.headline = translateCourseText(chapter.headline);
    chapter.description = translateCourseText(chapter.description);
    std::ranges::transform(chapter.suggestions, chapter.suggestions.begin(), translateCourseText);
    std::ranges::transform(chapter.answers, chapter.answers.begin(), translateCourseText);
    for (ParameterControl& control : chapter.controls)
        control.label = translateCourseText(control.label);
    for (Body& body : chapter.scene.world.bodies) {
        BodyProperties properties = body.getProperties();
        properties.name = translateCourseText(QString::fromStdString(properties.name)).toStdString();
        if (properties != body.getProperties())
            body.setProperties(std::move(properties));
    }
}

const QJsonObject& getCourseJson() {
    static const QJsonObject json = loadResourceJson(":/lessons/course.json");
    return json;
}

QStringList readChapterIds(const QJsonValue& lessonJson) {
    return lessonJson["chapters"].toVariant().toStringList();
}

std::vector<Lesson> readCourse() {
    std::vector<Lesson> lessons;
    for (const auto& lessonJson : getCourseJson()["lessons"].toArray()) {
        Lesson& lesson =
            lessons.emplace_back(Lesson{translateCourseText(lessonJson.toObject().value("title").toString())});
        for (const QString& chapterId : readChapterIds(lessonJson))
            lesson.chapters.push_back(
                {chapterId,
                 translateCourseText(loadResourceJson(makeResourcePath(chapterId)).value("title").toString())});
    }
    return lessons;
}

} // namespace

QString translateCourseText(const QString& text) {
    return QCoreApplication::translate("Course", text.toUtf8().constData());
}

const std::vector<Lesson>& getCourse() {
    static const std::vector<Lesson> lessons = readCourse();
    return lessons;
}

bool isBuiltInChapter(const QString& source) {
    const QJsonArray lessons = getCourseJson()["lessons"].toArray();
    return std::any_of(lessons.begin(), lessons.end(),
                       [&source](const QJsonValue& lessonJson) { return readChapterIds(lessonJson).contains(source); });
}

QString getWelcomeChapterId() {
    return getCourseJson()["welcome"].toString();
}

QString getBlankChapterId() {
    return getCourseJson()["blank"].toString();
}

Lesson scanLessonDirectory(const QString& directoryPath) {
    const QDir directory(directoryPath);
    Lesson lesson{directory.dirName()};
    for (const QFileInfo& fileInfo : directory.entryInfoList({"*.carom"}, QDir::Files))
        lesson.chapters.push_back({fileInfo.absoluteFilePath(), fileInfo.completeBaseName()});
    QCollator collator;
    collator.setNumericMode(true);
    std::ranges::sort(lesson.chapters, collator, &Lesson::Entry::title);
    return lesson;
}

SceneFile loadSource(const QString& source, const QJsonObject& overrides) {
    if (!isBuiltInChapter(source)) {
        if (!QFileInfo::exists(source))
            throw FileError(JsonNode::tr("%1: no such file or chapter id").arg(source));
        return loadSceneFile(source, overrides);
    }
    try {
        SceneFile sceneFile = loadSceneFile(makeResourcePath(source), overrides);
        translateChapter(sceneFile.chapter);
        return sceneFile;
    } catch (FileError& error) {
        error.message.replace(QDir::toNativeSeparators(makeResourcePath(source)), source);
        throw;
    }
}

} // namespace carom
