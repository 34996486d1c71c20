#pragma once

#include <QWidget>

class QLabel;
class QLineEdit;

namespace reins {

/// The folder that a run works in. Left empty, the run gets a new one.
class WorkspaceField : public QWidget
{
    Q_OBJECT

public:
    explicit WorkspaceField(QString dataFolder, QWidget *parent = nullptr);

    void useForFork();
    void setFolder(const QString &folder);
    [[nodiscard]] QString folder() const;
    /// Names the new folder that a run of this title would get.
    void setRunTitle(const QString &title);
    /// Makes the folder if it is missing. Empty when a run can work there.
    [[nodiscard]] QString prepare() const;

signals:
    void changed();

private:
    void describeFolder();

    bool m_isForFork = false;
    QString m_dataFolder;
    QLineEdit *m_path;
    QLabel *m_hint;
};

} // namespace reins
