#pragma once

#include "events/Hold.h"

#include <QWidget>

class QFormLayout;
class QTabWidget;

namespace reins {

class CodeEditor;

/// A held command's arguments: short ones as fields, long ones as tabs. To be read, they follow the diff or
/// the source; to be edited, they stand alone, since the preview would no longer be true.
class CommandDetails : public QWidget
{
    Q_OBJECT

public:
    enum class Mode : quint8 { Read, Edit };

    CommandDetails(const HeldCommand &held, Mode mode);

    /// What the user left alone stays exactly as it was proposed.
    [[nodiscard]] QJsonObject args() const;

private:
    void addPreview(const CommandPreview &preview);
    void addField(const ArgumentSpec &argument, const QString &text);
    void addText(const ArgumentSpec &argument, const QString &text);
    CodeEditor *addTab(const QString &title, const QString &fileName, const QString &text);

    CommandSpec m_spec;
    QJsonObject m_proposed;
    Mode m_mode;
    QFormLayout *m_fields;
    QTabWidget *m_tabs;
    /// Each gives the present text of one argument.
    QList<std::pair<ArgumentSpec, std::function<QString()>>> m_readers;
};

} // namespace reins
