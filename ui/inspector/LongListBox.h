#pragma once

#include <QComboBox>

namespace reins {

/// A combo box for thousands of rows: it never measures them all, and its list has a scroll bar.
class LongListBox : public QComboBox
{
public:
    explicit LongListBox(QWidget *parent = nullptr);
};

} // namespace reins
