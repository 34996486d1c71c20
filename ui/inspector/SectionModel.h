#pragma once

#include "chat/Chat.h"

#include <QAbstractTableModel>
#include <QColor>

namespace reins {

/// The tokens of all sections of one kind.
struct TokenShare
{
    QString label;
    int tokens = 0;
    QColor color;
};

/// A request's tools and messages, with one row for each tool and each section. Messages that are not edited
/// keep their bytes.
class SectionModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Column : quint8 { RoleColumn, LabelColumn, TextColumn, TokensColumn, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    /// Edited text is counted in the given encoding.
    void setRequest(const ChatRequest &request, const QString &encoding);
    /// Counts are shown multiplied by the scale.
    void setCounting(bool exact, double scale);
    [[nodiscard]] const QList<Message> &messages() const { return m_messages; }
    /// What follows the model's last reply, or the last row of a request that has none.
    [[nodiscard]] int firstNewRow() const;
    [[nodiscard]] const QList<TokenShare> &shares() const { return m_shares; }
    [[nodiscard]] const QList<Tool> &tools() const { return m_tools; }
    /// For a tool, its description.
    [[nodiscard]] Section section(int row) const;
    /// Null for a section of a message.
    [[nodiscard]] const Tool *tool(int row) const;

    void setText(int row, const QString &text);
    /// Adds an empty message after that of the given row and the results of its calls, and gives its row.
    int addMessage(int row, const QString &role);
    /// A call and its result go together, since servers refuse either alone.
    void removeMessage(int row);

    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;
    [[nodiscard]] QVariant headerData(int column, Qt::Orientation orientation, int role) const override;

signals:
    void edited();

private:
    struct Place
    {
        /// -1 for a tool.
        qsizetype message = 0;
        qsizetype section = 0;
        qsizetype share = 0;
    };

    void removeMessages(qsizetype first, qsizetype end);
    void removeCall(qsizetype message, const QString &id);
    [[nodiscard]] qsizetype endOfResults(qsizetype message) const;
    [[nodiscard]] QString preview(int row) const;
    void reindex();
    [[nodiscard]] int firstRowOf(qsizetype message) const;
    [[nodiscard]] QString displayText(const QModelIndex &index) const;

    QList<Tool> m_tools;
    QList<Message> m_messages;
    QList<Place> m_places;
    QList<TokenShare> m_shares;
    /// Every kind of section so far, so that each keeps its colour from one request to the next.
    QStringList m_kinds;
    QString m_encoding;
    bool m_exact = false;
    double m_scale = 1;
};

} // namespace reins
