#pragma once

class QWidget;

namespace carom {

/// Stores in `QSettings` the geometry of `window` and the state of each descendant splitter that has an object name.
void saveLayout(const QWidget& window);
/// Restores what `saveLayout()` stored. With no stored geometry, uses a default size, maximized on a small screen.
void restoreLayout(QWidget& window);

} // namespace carom
