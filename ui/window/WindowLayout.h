#pragma once

#include <QObject>

class QSplitter;
class QTabWidget;

namespace reins {

/// Remembers the window's place and size, its columns, the side panel on show and the splitters in the side
/// panels. Make it once they are laid out: that is the layout to which reset() goes back.
class WindowLayout : public QObject
{
    Q_OBJECT

public:
    /// Restores what was saved.
    WindowLayout(QWidget *window, const QList<QSplitter *> &columns, QTabWidget *side, QString dataFolder);

    void save() const;
    void reset();
    /// For a window of the standard size, on a screen that has no room for it.
    void maximiseIfCramped();

private:
    struct Split
    {
        QString key;
        QSplitter *splitter;
        QByteArray standard;
    };

    QWidget *m_window;
    QTabWidget *m_side;
    QString m_dataFolder;
    QList<Split> m_splits;
};

} // namespace reins
