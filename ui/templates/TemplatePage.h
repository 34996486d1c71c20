#pragma once

#include "prompts/TemplateFolder.h"
#include "ui/settings/SettingsPage.h"

#include <QMap>

class QLabel;
class QLineEdit;
class QTreeWidget;
class QTreeWidgetItem;

namespace reins {

class Banner;
class CodeEditor;

/// Edits and resets the prompt templates. Each keeps its unsaved edits while another is shown.
class TemplatePage : public SettingsPage
{
    Q_OBJECT

public:
    explicit TemplatePage(const QString &dataFolder);

    [[nodiscard]] bool isEdited() const override { return !m_unsaved.isEmpty(); }
    bool saveEdits() override;

private:
    void layOut();
    void listTemplates();
    void showTemplate(const QString &name);
    void filter(const QString &wanted);
    void takeEdit();
    void refreshMarks();

    bool save(const QString &name);
    void reset();

    TemplateFolder m_folder;
    QLineEdit *m_filter;
    QTreeWidget *m_list;
    QLabel *m_title;
    CodeEditor *m_editor;
    QLabel *m_placeholders;
    Banner *m_status;
    QPushButton *m_reset;
    QPushButton *m_save;

    QHash<QString, QTreeWidgetItem *> m_items;
    QMap<QString, QString> m_unsaved;
    /// The shown template, and its text as it is stored.
    QString m_name;
    QString m_stored;
};

} // namespace reins
