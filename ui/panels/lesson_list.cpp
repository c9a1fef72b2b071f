#include "ui/panels/lesson_list.h"

#include "core/sketch/sketch.h"
#include "ui/widgets/actions.h"

#include <QKeyEvent>
#include <QMenu>

#include <utility>

namespace carom {
namespace {

QString getItemSource(const QTreeWidgetItem* item) {
    return item->data(0, Qt::UserRole).toString();
}

} // namespace

LessonList::LessonList() {
    setAccessibleName(tr("Lessons"));
    setHeaderHidden(true);
    setFrameShape(QFrame::NoFrame);
    setIndentation(14);
    setExpandsOnDoubleClick(false);
    connect(this, &QTreeWidget::itemClicked, this, &LessonList::activateItem);
}

void LessonList::setDirectories(const QStringList& directories) {
    std::vector<Lesson> userLessons;
    QStringList paths;
    for (const QString& directory : directories) {
        paths << directory;
        for (const Lesson::Entry& entry : userLessons.emplace_back(scanLessonDirectory(directory)).chapters)
            paths << entry.source;
    }
    if (std::exchange(userPaths_, paths) == paths && !chapterItems_.isEmpty())
        return;
    clear();
    chapterItems_.clear();
    for (const Lesson& lesson : getCourse())
        addLesson(lesson);
    addLesson(Sketch::getExamples());
    for (const Lesson& lesson : userLessons)
        addLesson(lesson);
    setCurrentSource(currentSource_);
}

void LessonList::setCurrentSource(const QString& source) {
    if (source == currentSource_ && currentItem() && getItemSource(currentItem()) == source)
        return;
    currentSource_ = source;
    const auto found = std::ranges::find(chapterItems_, source, getItemSource);
    QTreeWidgetItem* item = found == chapterItems_.end() ? nullptr : *found;
    for (int i = 0; i < topLevelItemCount(); ++i)
        topLevelItem(i)->setExpanded(item && item->parent() == topLevelItem(i));
    setCurrentItem(item);
}

QString LessonList::findAdjacentSource(int offset) const {
    const auto found = std::ranges::find(chapterItems_, currentSource_, getItemSource);
    const QTreeWidgetItem* item =
        found == chapterItems_.end() ? nullptr : chapterItems_.value(found - chapterItems_.begin() + offset);
    return item ? getItemSource(item) : QString();
}

void LessonList::populateMenu(QMenu* menu) {
    QHash<const QTreeWidgetItem*, QMenu*> lessonMenus{{nullptr, menu}};
    for (const QTreeWidgetItem* item : std::as_const(chapterItems_)) {
        QMenu*& lessonMenu = lessonMenus[item->parent()];
        if (!lessonMenu)
            lessonMenu = menu->addMenu(escapeMnemonics(item->parent()->text(0)));
        const QString source = getItemSource(item);
        QAction* action = lessonMenu->addAction(escapeMnemonics(item->text(0)), this,
                                                [this, source] { Q_EMIT chapterSelected(source); });
        action->setCheckable(source == currentSource_);
        action->setChecked(true);
    }
}

void LessonList::keyPressEvent(QKeyEvent* event) {
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentItem())
        activateItem(currentItem());
    else
        QTreeWidget::keyPressEvent(event);
}

void LessonList::resizeEvent(QResizeEvent* event) {
    QTreeWidget::resizeEvent(event);
    scrollToItem(currentItem());
}

void LessonList::addLesson(const Lesson& lesson) {
    QFont boldFont;
    boldFont.setWeight(QFont::DemiBold);
    QTreeWidgetItem* group = invisibleRootItem();
    if (!lesson.title.isEmpty()) {
        group = new QTreeWidgetItem(this, {lesson.title});
        group->setFont(0, boldFont);
    }
    for (const Lesson::Entry& entry : lesson.chapters) {
        chapterItems_ << new QTreeWidgetItem(group, {entry.title});
        chapterItems_.last()->setData(0, Qt::UserRole, entry.source);
        if (lesson.title.isEmpty())
            chapterItems_.last()->setFont(0, boldFont);
    }
}

/// Activating a lesson selects its first chapter, unless one of its chapters is already open.
void LessonList::activateItem(QTreeWidgetItem* item) {
    QString source = getItemSource(item);
    for (int i = item->childCount() - 1; i >= 0 && source != currentSource_; --i)
        source = getItemSource(item->child(i));
    // Restore the selection: it moves only after the chapter opens, which may fail or be canceled.
    setCurrentSource(currentSource_);
    if (!source.isEmpty() && source != currentSource_)
        Q_EMIT chapterSelected(source);
}

} // namespace carom
