#pragma once

#include <QSplitter>

/// The caller owns what these return.
namespace carom {

/// `objectName` is the key under which the layout is stored. Only the child at `stretchIndex` grows with the window.
QSplitter* createSplitter(const char* objectName, Qt::Orientation orientation, const QWidgetList& children,
                          const QList<int>& sizes, int stretchIndex);

/// Only the child at `stretchIndex` grows; -1 leaves that to the size policies.
QWidget* createColumn(const QWidgetList& children, int stretchIndex, const QMargins& margins = {});

} // namespace carom
