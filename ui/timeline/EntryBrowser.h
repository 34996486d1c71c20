#pragma once

#include <QTextBrowser>

namespace reins {

class TimelinePictures;

/// Shows what EntryWriter writes: it paints the panels, rules and pictures behind the text, and says what its
/// links ask for. Left and Right go from link to link, since Tab would take too long to get past them all.
class EntryBrowser : public QTextBrowser
{
    Q_OBJECT

public:
    static constexpr int margin = 14;

    explicit EntryBrowser(QWidget *parent = nullptr);

    void setPictures(TimelinePictures *pictures);

signals:
    /// Line 0 for none.
    void fileChosen(const QString &path, int line);

    void requestChosen(qint64 seq);
    void sourceChosen(qint64 seq);
    void searchProviderWanted();
    void hostWanted(const QString &host);
    void revealWanted(const QString &path);
    void grantWanted(const QStringList &hosts, const QStringList &folders);
    void changesChosen(int step);
    void rewindChosen(qint64 seq);
    /// The step is the first that the fork is to take anew.
    void forkWanted(int step);

protected:
    /// For any link but those that name rows.
    void announceLink(const QUrl &link);
    void copyText(const QString &text);

    [[nodiscard]] QMimeData *createMimeDataFromSelection() const override;
    bool focusNextPrevChild(bool next) override;
    void keyPressEvent(QKeyEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;

private:
    void selectLink(bool next);

    TimelinePictures *m_pictures = nullptr;
};

} // namespace reins
