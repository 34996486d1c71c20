#pragma once

#include "ui/common/Banner.h"

namespace reins {

class FileEditor;

/// Says what stands between an editor and its file, and offers the ways out of a conflict.
class ConflictBanner : public Banner
{
    Q_OBJECT

public:
    explicit ConflictBanner(FileEditor *editor, QWidget *parent = nullptr);

    [[nodiscard]] bool wantsDifference() const;

signals:
    void differenceToggled();

private:
    void refresh();
    [[nodiscard]] QString conflictText(bool exists) const;

    FileEditor *m_editor;
    QPushButton *m_compare;
    QPushButton *m_keepBoth;
    QPushButton *m_keepMine;
    QPushButton *m_takeDisk;
    QString m_copyName;
};

} // namespace reins
