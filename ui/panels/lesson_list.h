#pragma once

#include "core/io/catalog.h"

#include <QTreeWidget>

namespace carom {

/// The chapter selector: the built-in lessons and example sketches, followed by the user's lesson directories.
class LessonList : public QTreeWidget {
    Q_OBJECT

public:
    LessonList();

    /// Scans `directories`, and rebuilds the tree only if they or their file paths have changed.
    void setDirectories(const QStringList& directories);

    /// Selects the chapter `source` and expands only its lesson. Clears the selection if `source` is not listed.
    void setCurrentSource(const QString& source);

    /// Returns the source `offset` chapters from the current one, or an empty string if that is out of range or the
    /// current one is not listed.
    QString findAdjacentSource(int offset) const;

    /// Adds a submenu for each lesson, whose items emit `chapterSelected()`.
    void populateMenu(QMenu* menu);

Q_SIGNALS:
    void chapterSelected(const QString& source);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void addLesson(const Lesson& lesson);
    void activateItem(QTreeWidgetItem* item);

    QList<QTreeWidgetItem*> chapterItems_;
    QStringList userPaths_;
    QString currentSource_;
};

} // namespace carom
