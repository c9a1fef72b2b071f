#pragma once

#include "core/frame/source_edit.h"
#include "core/io/catalog.h"
#include "core/lesson/bookmarks.h"
#include "core/sketch/sketch_files.h"

#include <QJsonArray>
#include <QSize>

namespace carom {

/// A student's program and its assets.
struct Sketch {
    Q_DECLARE_TR_FUNCTIONS(Sketch)

public:
    QString source; ///< As the user gave it; names the sketch in a message.
    std::shared_ptr<SketchFiles> files;
    QString pagePath;            ///< In `files`; empty if there is no page.
    QStringList scriptPaths;     ///< Used if there is no page, in the order in which they load.
    QString directory;           ///< Of `files`, if they are on disk.
    QString generatedTitle;      ///< Set if Carom wrote the code, which is then not the user's work.
    SketchFiles::Contents edits; ///< Each replaces the one of `files` with that path.

    /// Like `SketchFiles::readFile()`, with `edits` applied.
    std::optional<QByteArray> readFile(const QString& path) const;
    /// Whether a file is the student's own code, and not an asset or a library.
    static bool isSourceFile(const QString& path, const QByteArray& bytes);

    /// `source` is the id of an example, or the path of a script, a page, a directory or a ZIP archive. Throws
    /// `FileError` if it is unreadable or holds no sketch.
    static Sketch fromSource(const QString& source);
    /// `code` is a script or a page.
    static Sketch fromCode(const QString& code);

    /// Returns the sketches in `directory`, or none if it is itself one sketch or no directory.
    static QStringList listClassSources(const QString& directory);

    static Lesson getExamples();
    static bool isExample(const QString& source);
};

struct SketchSettings {
    static constexpr Range<int> windowSideRange{100, 8192};

    int seed = 1;
    int p5Version = 0; ///< 1 or 2; 0 selects it from the sketch.
    QSize windowSize{800, 600};

    friend bool operator==(const SketchSettings&, const SketchSettings&) = default;
};

/// Everything that determines a sketch's run, and a frame of it.
struct SketchRecording {
    Sketch sketch;
    SketchSettings settings;
    QJsonArray tickInputs; ///< From `loadTickInputs()`.
    SketchInputLog inputs;
    /// Set for a run in the window, in which each tick of a sketch that is not looping is a frame too.
    bool isInteractive = false;
    int frame = 0;
    Bookmarks bookmarks;
};

} // namespace carom
