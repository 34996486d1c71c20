#include "ui/inspector/SectionModel.h"

#include "llm/TokenCounter.h"
#include "ui/common/SpendingText.h"

#include <QRegularExpression>
#include <QTextDocument>

#include <algorithm>
#include <array>

namespace reins {

/// Mid-tones, which stand out from a light base and a dark one.
static QColor shareColor(qsizetype share)
{
    static constexpr std::array<QRgb, 12> colors{0x4e8fd6, 0xe8963c, 0x56ad6b, 0xd9646a, 0x9a7bd1, 0x3fb0b0,
                                                 0xcdb03e, 0xd67fb8, 0x8494a8, 0xa9805f, 0x93b84a, 0x6b74dc};
    return colors.at(share % colors.size());
}

void SectionModel::setRequest(const ChatRequest &request, const QString &encoding)
{
    beginResetModel();
    m_tools = request.tools;
    m_messages = request.messages;
    m_encoding = encoding;
    reindex();
    endResetModel();
}

void SectionModel::setCounting(bool exact, double scale)
{
    if (exact == m_exact && scale == m_scale)
        return;
    m_exact = exact;
    m_scale = scale;
    reindex();
    if (rowCount() > 0)
        emit dataChanged(index(0, TokensColumn), index(rowCount() - 1, TokensColumn));
}

const Tool *SectionModel::tool(int row) const
{
    return row >= 0 && row < m_tools.size() ? &m_tools.at(row) : nullptr;
}

Section SectionModel::section(int row) const
{
    if (const Tool *offered = tool(row))
        return {.label = offered->name, .text = offered->description, .tokens = offered->tokens};
    const Place &place = m_places.at(row);
    return m_messages.at(place.message).sections().at(place.section);
}

void SectionModel::setText(int row, const QString &text)
{
    if (text == section(row).text)
        return;
    const auto count = [this](const QString &words) { return countTokens(m_encoding, words); };
    if (const Place place = m_places.at(row); tool(row)) {
        m_tools[row].description = text;
        m_tools[row].tokens = m_tools[row].countWith(count);
    } else {
        Message &message = m_messages[place.message];
        QList<Section> sections = message.sections();
        sections[place.section].text = text;
        sections[place.section].tokens = count(text);
        message = Message(message.role(), sections);
    }
    reindex();
    emit dataChanged(index(row, TextColumn), index(row, TokensColumn));
    emit edited();
}

int SectionModel::addMessage(int row, const QString &role)
{
    const qsizetype message = row < 0 ? m_messages.size() : endOfResults(m_places.at(row).message);
    const int first = firstRowOf(message);
    beginInsertRows({}, first, first);
    m_messages.insert(message, Message(role, {{.label = tr("added")}}));
    reindex();
    endInsertRows();
    emit edited();
    return first;
}

void SectionModel::removeMessage(int row)
{
    const qsizetype message = m_places.at(row).message;
    const QString callId = m_messages.at(message).answers();
    if (callId.isEmpty()) {
        removeMessages(message, endOfResults(message));
    } else {
        qsizetype caller = message;
        while (caller > 0 && m_messages.at(caller).role() == role::tool)
            --caller;
        removeMessages(message, message + 1);
        removeCall(caller, callId);
    }
    emit edited();
}

qsizetype SectionModel::endOfResults(qsizetype message) const
{
    do {
        ++message;
    } while (message < m_messages.size() && m_messages.at(message).role() == role::tool);
    return message;
}

void SectionModel::removeMessages(qsizetype first, qsizetype end)
{
    beginRemoveRows({}, firstRowOf(first), firstRowOf(end) - 1);
    m_messages.remove(first, end - first);
    reindex();
    endRemoveRows();
}

void SectionModel::removeCall(qsizetype message, const QString &id)
{
    const Message caller = m_messages.at(message);
    if (caller.calls().size() == 1 && caller.content().isEmpty()) {
        removeMessages(message, message + 1);
        return;
    }
    QList<Section> sections = caller.sections();
    const qsizetype place = std::ranges::find(sections, id, &Section::callId) - sections.begin();
    const Section removed = sections.takeAt(place);
    // A signature comes with the first call only, and stands for them all.
    if (place < sections.size() && sections.at(place).provider.isEmpty())
        sections[place].provider = removed.provider;
    const int row = firstRowOf(message) + static_cast<int>(place);
    // A message's first row shows its role, so that row stays and takes on the next one's text.
    const int gone = place == 0 ? row + 1 : row;
    beginRemoveRows({}, gone, gone);
    m_messages[message] = Message(caller.role(), sections);
    reindex();
    endRemoveRows();
    if (place == 0)
        emit dataChanged(index(row, LabelColumn), index(row, TokensColumn));
}

void SectionModel::reindex()
{
    // "step 3" and "step 4" are of one kind.
    static const QRegularExpression numbers("\\s*\\d[\\d-]*");
    m_places.clear();
    m_shares.clear();
    QHash<QString, qsizetype> shareOfKind;
    if (!m_tools.isEmpty())
        m_shares.append(
            {tr("tools"), qRound(ChatRequest{.tools = m_tools}.toolTokens() * m_scale), QColor(0x7d8590)});
    for (qsizetype position = 0; position < m_tools.size(); ++position)
        m_places.append({-1, position, 0});
    for (qsizetype message = 0; message < m_messages.size(); ++message) {
        for (qsizetype position = 0; const Section &section : m_messages.at(message).sections()) {
            const QString kind = QString(section.label).remove(numbers);
            const qsizetype share = shareOfKind.value(kind, m_shares.size());
            if (share == m_shares.size()) {
                shareOfKind.insert(kind, share);
                if (!m_kinds.contains(kind))
                    m_kinds.append(kind);
                m_shares.append({kind, 0, shareColor(m_kinds.indexOf(kind))});
            }
            m_shares[share].tokens += qRound((section.tokens + section.hiddenTokens) * m_scale);
            m_places.append({message, position++, share});
        }
    }
}

int SectionModel::firstNewRow() const
{
    qsizetype message = m_messages.size();
    while (message > 0 && m_messages.at(message - 1).role() != role::assistant)
        --message;
    return std::min(message == 0 ? rowCount() : firstRowOf(message), rowCount() - 1);
}

int SectionModel::firstRowOf(qsizetype message) const
{
    return static_cast<int>(std::ranges::lower_bound(m_places, message, {}, &Place::message)
                            - m_places.begin());
}

int SectionModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_places.size());
}

int SectionModel::columnCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant SectionModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    if (role == Qt::DisplayRole)
        return displayText(index);
    if (role == Qt::ToolTipRole && index.column() == LabelColumn)
        return Qt::convertFromPlainText(section(index.row()).label);
    if (role == Qt::DecorationRole && index.column() == LabelColumn)
        return m_shares.at(m_places.at(index.row()).share).color;
    if (role == Qt::TextAlignmentRole && index.column() == TokensColumn)
        return (Qt::AlignRight | Qt::AlignVCenter).toInt();
    return {};
}

QString SectionModel::preview(int row) const
{
    constexpr int previewLength = 160;
    const Section shown = section(row);
    QString text = shown.text.left(previewLength).simplified();
    if (shown.isCall())
        return shown.call()->tool + ' ' + text;
    if (text.isEmpty() && (shown.hiddenTokens > 0 || !shown.provider.isEmpty()))
        return tr("(reasoning, sent back as it came)");
    return text;
}

QString SectionModel::displayText(const QModelIndex &index) const
{
    const Place &place = m_places.at(index.row());
    const Section shown = section(index.row());
    switch (index.column()) {
    case RoleColumn:
        if (place.section > 0)
            return {};
        return place.message < 0 ? tr("tools") : m_messages.at(place.message).role();
    case LabelColumn:
        return shown.label;
    case TextColumn:
        return preview(index.row());
    default:
        return tokenText(qRound((shown.tokens + shown.hiddenTokens) * m_scale), m_exact);
    }
}

QVariant SectionModel::headerData(int column, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal)
        return {};
    if (role == Qt::TextAlignmentRole && column == TokensColumn)
        return (Qt::AlignRight | Qt::AlignVCenter).toInt();
    if (role == Qt::DisplayRole)
        return QStringList{tr("Message"), tr("Section"), tr("Text"), tr("Tokens")}.value(column);
    return {};
}

} // namespace reins
