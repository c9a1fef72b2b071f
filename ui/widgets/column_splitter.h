#pragma once

#include <QSplitter>

#include <array>

class QAbstractButton;

namespace carom {

/// The center of the window between two columns, each of which one click collapses. Each profile has its own widths
/// and states in `QSettings`.
class ColumnSplitter : public QSplitter {
    Q_OBJECT

public:
    struct Column {
        int defaultWidth = 0; ///< For a 13 px font. 0 if the profile does not have the column.
        bool isOpenByDefault = true;
    };

    struct Profile {
        QString name;
        std::array<Column, 2> columns; ///< The left and the right one.
    };

    ColumnSplitter(QWidget* leftColumn, QWidget* center, QWidget* rightColumn);

    /// Also scales the widths to the present font.
    void setProfile(const Profile& profile);

    /// `side` is 0 for the left column and 1 for the right.
    bool isColumnOpen(int side) const;
    void setColumnOpen(int side, bool isOpen);

Q_SIGNALS:
    void columnsChanged();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QString makeSettingsKey(int side, const char* property) const;
    void applyProfile();
    void applyWidths();

    Profile profile_;
    std::array<QAbstractButton*, 2> toggleButtons_{};
};

} // namespace carom
