#pragma once

#include "ui/model/session.h"

#include <QMenu>

namespace carom {

/// Lists the document's bookmarks, and adds, renames, removes and steps through them.
class BookmarkMenu : public QMenu {
    Q_OBJECT

public:
    BookmarkMenu(Session& session, QWidget* parent);

    /// Returns the actions that are always in the menu.
    const QList<QAction*>& getCommandActions() const { return commandActions_; }

    /// Pauses at the next bookmark, or at the previous one if `direction` is -1. Returns false if there is none. During
    /// playback the order continues from the bookmark last visited, so that the result does not depend on timing.
    bool seekToAdjacentBookmark(int direction);

private:
    void rebuildItems();
    void seekToBookmark(int frame);
    void promptForName();
    void removeCurrentBookmark();

    Session& session_;
    QList<QAction*> commandActions_;
    std::optional<int> visitedFrame_;
};

} // namespace carom
