#pragma once

#include <QWidget>

namespace reins {

/// A page of the SettingsDialog, which lists it by its window title and icon, and searches the text of its
/// controls. Where these functions give false, the page shows why.
class SettingsPage : public QWidget
{
    Q_OBJECT

public:
    SettingsPage(const QString &name, const QString &title, const QString &icon);

    /// For a page with a Save button. The dialog asks about such edits before it closes.
    [[nodiscard]] virtual bool isEdited() const { return false; }
    virtual bool saveEdits() { return true; }
    /// For a page that saves, or asks, by itself.
    virtual bool confirmClose() { return true; }

    /// Whether the words on it include each of these. What is typed into its fields does not count.
    [[nodiscard]] bool mentions(const QStringList &words) const;
    /// Marks the controls that have most of these words, in place of those marked before.
    void pointOut(const QStringList &words);
};

} // namespace reins
