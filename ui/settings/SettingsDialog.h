#pragma once

#include <QDialog>

class QLabel;
class QLineEdit;
class QListWidget;
class QPushButton;
class QStackedWidget;

namespace reins {

class SettingsPage;

/// Pages of settings beside a list of them that can be searched. It does not close over an unsaved edit
/// without asking, and deletes itself when it has closed.
class SettingsDialog : public QDialog
{
    Q_OBJECT

public:
    /// Takes ownership. A single page is shown without the list.
    SettingsDialog(const QList<SettingsPage *> &pages, QWidget *parent);

    /// Takes its object name. With none, the search box gets the keyboard.
    void showPage(const QString &name);

    void done(int result) override;

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    [[nodiscard]] QWidget *makeListColumn();
    void showRow(int row);
    void search();
    void askAbout(const QList<SettingsPage *> &edited);
    void saveAndClose(const QList<SettingsPage *> &edited);

    QList<SettingsPage *> m_pages;
    QLineEdit *m_search;
    QListWidget *m_list;
    QLabel *m_heading;
    QStackedWidget *m_stack;
    QLabel *m_noMatch;
    QPushButton *m_close;
};

} // namespace reins
