#include "core/sketch/sketch.h"

#include "core/io/file_io.h"

#include <QDir>
#include <QRegularExpression>

namespace carom {
namespace {

constexpr int maxWrapperDepth = 3;

/// Each key is also a directory of the resources.
constexpr std::array exampleEntries{
    EnumEntry{"sketches/sticky-ball", QT_TRANSLATE_NOOP("Terms", "A ball that sticks")},
    EnumEntry{"sketches/vanishing-ball", QT_TRANSLATE_NOOP("Terms", "A ball that vanishes")},
    EnumEntry{"sketches/paddle", QT_TRANSLATE_NOOP("Terms", "Paddle game")},
    EnumEntry{"sketches/fountain", QT_TRANSLATE_NOOP("Terms", "Fountain with sliders")}};

QStringList filterNames(const QStringList& names, const QString& pattern) {
    return names.filter(QRegularExpression("^(?!\\.)(" + pattern + ")$", QRegularExpression::CaseInsensitiveOption));
}

/// Selects index.html, or else all the scripts with sketch.js last, or else the only page or script.
bool selectEntry(Sketch& sketch, const FileStore& store, const QString& directory) {
    const QStringList names = store.listDirectory(directory);
    const QStringList mainScripts = filterNames(names, R"(sketch\.js)");
    QStringList scripts = filterNames(names, R"((?!sketch\.js$).*\.js)") + mainScripts;
    QStringList pages = filterNames(names, R"(index\.html?)");
    if (pages.isEmpty() && mainScripts.isEmpty() && filterNames(names, R"(.*\.html?)").size() == 1)
        pages = filterNames(names, R"(.*\.html?)");
    if (!pages.isEmpty())
        sketch.pagePath = directory + pages.first();
    else if (!mainScripts.isEmpty() || scripts.size() == 1)
        sketch.scriptPaths = scripts.replaceInStrings(QRegularExpression("^"), directory);
    return !sketch.pagePath.isEmpty() || !sketch.scriptPaths.isEmpty();
}

/// An archive often wraps the sketch in a directory of its own.
void findEntry(Sketch& sketch, const FileStore& store) {
    QString directory;
    for (int depth = 0; !selectEntry(sketch, store, directory); ++depth) {
        const QStringList names = filterNames(store.listDirectory(directory), ".*");
        if (names.size() != 1 || depth == maxWrapperDepth)
            throw FileError(
                Sketch::tr("%1: expected a sketch, with an index.html or a sketch.js at the top").arg(sketch.source));
        directory += names.first() + u'/';
    }
}

} // namespace

std::optional<QByteArray> Sketch::readFile(const QString& path) const {
    std::optional<QByteArray> original = files->readFile(path);
    const QString name = FileStore::normalizeName(path.split(u'/', Qt::SkipEmptyParts).join(u'/'));
    for (const auto& [editedPath, bytes] : edits)
        if (FileStore::normalizeName(editedPath) == name)
            return bytes;
    return original;
}

bool Sketch::isSourceFile(const QString& path, const QByteArray& bytes) {
    constexpr qsizetype maxSourceBytes = 300'000;
    static const QRegularExpression sourcePath(R"(^(?!(.*/)?(p5\.|libraries/)).*(?<!\.min)\.(js|html?)$)",
                                               QRegularExpression::CaseInsensitiveOption);
    return bytes.size() <= maxSourceBytes && path.contains(sourcePath);
}

Sketch Sketch::fromSource(const QString& source) {
    const QFileInfo fileInfo(isExample(source) ? ":/" + source : source);
    const QString suffix = fileInfo.suffix().toLower();
    Sketch sketch;
    sketch.source = source;
    std::unique_ptr<FileStore> store;
    if (fileInfo.isDir() || suffix == u"zip") {
        store = fileInfo.isDir() ? FileStore::openDirectory(fileInfo.filePath()) : FileStore::openArchive(source);
        findEntry(sketch, *store);
        sketch.directory = fileInfo.isDir() && !isExample(source) ? fileInfo.absoluteFilePath() : QString();
    } else {
        readFileBytes(source, FileStore::maxFileBytes); // Throws if it is unreadable.
        const QFileInfo targetInfo(fileInfo.canonicalFilePath());
        store = FileStore::openDirectory(sketch.directory = targetInfo.path());
        if (suffix == u"js")
            sketch.scriptPaths = {targetInfo.fileName()};
        else
            sketch.pagePath = targetInfo.fileName();
    }
    sketch.files = std::make_shared<SketchFiles>(std::move(store));
    return sketch;
}

Sketch Sketch::fromCode(const QString& code) {
    Sketch sketch;
    sketch.source = tr("Pasted sketch");
    if (code.trimmed().startsWith(u'<'))
        sketch.pagePath = "index.html";
    else
        sketch.scriptPaths = {"sketch.js"};
    sketch.files = std::make_shared<SketchFiles>(
        SketchFiles::Contents{{sketch.scriptPaths.value(0, sketch.pagePath), code.toUtf8()}});
    return sketch;
}

QStringList Sketch::listClassSources(const QString& directory) {
    if (!QFileInfo(directory).isDir())
        return {};
    const std::unique_ptr<FileStore> store = FileStore::openDirectory(directory);
    const auto isSubmission = [&](const QString& name) {
        return name.endsWith(u".zip", Qt::CaseInsensitive) ||
               !filterNames(store->listDirectory(name + u'/'), R"(sketch\.js|index\.html?)").isEmpty();
    };
    // A lone script beside other students' archives or directories is one student's.
    const QStringList names = store->listDirectory({});
    if (Sketch sketch; selectEntry(sketch, *store, {}) &&
                       (!sketch.pagePath.isEmpty() || !filterNames(names, R"(sketch\.js)").isEmpty() ||
                        std::ranges::none_of(names, isSubmission)))
        return {};
    QStringList sources;
    for (const QFileInfo& entry : QDir(directory).entryInfoList({"*.js", "*.html", "*.zip", "*.caromsketch"},
                                                                QDir::AllDirs | QDir::Files | QDir::NoDotAndDotDot,
                                                                QDir::Name | QDir::IgnoreCase))
        if (entry.fileName() != u"__MACOSX")
            sources << entry.filePath();
    return sources.size() > 1 ? sources : QStringList();
}

Lesson Sketch::getExamples() {
    Lesson lesson{.title = tr("Sketches")};
    for (const EnumEntry& entry : exampleEntries)
        lesson.chapters.push_back({.source = entry.key, .title = entry.getLabel()});
    return lesson;
}

bool Sketch::isExample(const QString& source) {
    return std::ranges::contains(exampleEntries, source, &EnumEntry::key);
}

} // namespace carom
