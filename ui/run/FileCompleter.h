#pragma once

#include <QCompleter>
#include <QDeadlineTimer>
#include <QStringListModel>

namespace reins {

class ParagraphEdit;

/// Offers a folder's files after an @ in a message.
class FileCompleter : public QCompleter
{
    Q_OBJECT

public:
    explicit FileCompleter(ParagraphEdit *edit);

    void setFolder(const QString &folder);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    /// What follows the @ that the cursor stands after.
    [[nodiscard]] std::optional<QString> typedName() const;
    void offer();
    void insert(const QString &path);

    ParagraphEdit *m_edit;
    QStringListModel *m_matches;
    QString m_folder;
    QStringList m_files;
    QDeadlineTimer m_nextListing;
};

} // namespace reins
