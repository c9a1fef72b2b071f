#include "ui/panels/bookmark_menu.h"

#include "ui/widgets/actions.h"

#include <QInputDialog>

namespace carom {

BookmarkMenu::BookmarkMenu(Session& session, QWidget* parent) : QMenu(parent), session_(session) {
    const auto seekOrReport = [this](int direction) {
        if (!seekToAdjacentBookmark(direction))
            session_.showMessage(direction > 0 ? tr("There is no later bookmark.")
                                               : tr("There is no earlier bookmark."));
    };
    // `parent` owns them, so that `clear()` does not delete them.
    commandActions_ = {
        makeAction(parent, tr("Book&mark This Frame…"), Qt::CTRL | Qt::Key_M, [this] { promptForName(); }),
        makeAction(parent, tr("Remove This Frame’s Bookmark"), {}, [this] { removeCurrentBookmark(); }),
        makeAction(parent, tr("Next Bookmark"), Qt::Key_N, [=] { seekOrReport(1); }),
        makeAction(parent, tr("Previous Bookmark"), Qt::SHIFT | Qt::Key_N, [=] { seekOrReport(-1); })};
    connect(this, &QMenu::aboutToShow, this, &BookmarkMenu::rebuildItems);
    connect(&session.getDocument(), &Document::opened, this, [this] { visitedFrame_.reset(); });
}

void BookmarkMenu::rebuildItems() {
    clear();
    const Document& document = session_.getDocument();
    for (const auto& [frame, name] : document.getBookmarks())
        addAction(escapeMnemonics(name.simplified()) + u'\t' + tr("frame %1").arg(frame), this,
                  [this, frame] { seekToBookmark(frame); });
    addSeparator();
    addActions(commandActions_.first(document.getBookmarks().contains(document.getTargetFrame()) ? 2 : 1));
}

bool BookmarkMenu::seekToAdjacentBookmark(int direction) {
    const Playback& playback = session_.getPlayback();
    // Playback counts as being just past the last visited bookmark.
    const double time = playback.isPlaying() ? visitedFrame_.value_or(-1) + 0.5 : playback.getTargetTime();
    const Bookmarks& bookmarks = session_.getDocument().getBookmarks();
    const auto bound = direction > 0 ? bookmarks.upper_bound(qFloor(time)) : bookmarks.lower_bound(qCeil(time));
    if (bound == (direction > 0 ? bookmarks.end() : bookmarks.begin()))
        return false;
    seekToBookmark((direction > 0 ? bound : std::prev(bound))->first);
    return true;
}

void BookmarkMenu::seekToBookmark(int frame) {
    visitedFrame_ = frame;
    session_.getPlayback().pauseAtTime(frame);
}

void BookmarkMenu::promptForName() {
    session_.getPlayback().setPlaying(false);
    Document& document = session_.getDocument();
    const int frame = document.getTargetFrame();
    Bookmarks bookmarks = document.getBookmarks();
    const QString defaultName = bookmarks.emplace(frame, tr("Frame %1").arg(frame)).first->second;
    if (std::ssize(bookmarks) > maxBookmarkCount)
        return session_.showMessage(tr("A file holds at most %1 bookmarks.").arg(maxBookmarkCount));

    QInputDialog dialog(parentWidget());
    dialog.setWindowTitle(tr("Bookmark"));
    dialog.setLabelText(tr("Name for frame %1").arg(frame));
    dialog.setTextValue(defaultName);
    dialog.findChild<QLineEdit*>()->setMaxLength(maxBookmarkNameLength);
    if (dialog.exec() != QDialog::Accepted)
        return;
    if (const QString name = dialog.textValue().simplified(); !name.isEmpty())
        bookmarks[frame] = name;
    document.setBookmarks(bookmarks, tr("Bookmark"));
    seekToBookmark(frame);
}

void BookmarkMenu::removeCurrentBookmark() {
    Document& document = session_.getDocument();
    if (Bookmarks bookmarks = document.getBookmarks(); bookmarks.erase(document.getTargetFrame()) > 0)
        document.setBookmarks(bookmarks, tr("Remove Bookmark"));
    else
        session_.showMessage(tr("This frame has no bookmark."));
}

} // namespace carom
