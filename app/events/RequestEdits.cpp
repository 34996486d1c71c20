#include "events/RequestEdits.h"

#include "prompts/TemplateMatch.h"
#include "util/Tr.h"

#include <QSet>

namespace reins {
namespace {

using EditKind = LastingEdit::Kind;

/// What tells a section from the others of its request, and stays through an edit of its text.
QString identityOf(const Message &message, const Section &section)
{
    return QStringList{message.role(), section.label, section.callId()}.join('\n');
}

QHash<QString, QList<Section>> sectionsByIdentity(const ChatRequest &request)
{
    QHash<QString, QList<Section>> sections;
    for (const Message &message : request.messages) {
        for (const Section &section : message.sections())
            sections[identityOf(message, section)].append(section);
    }
    return sections;
}

class EditPlanner
{
public:
    EditPlanner(const HeldRequest &held, EditScope scope)
        : m_held(held)
        , m_purpose(held.exchange.original.purpose)
        , m_scope(scope)
    {
    }

    EditPlan plan(const ChatRequest &edited)
    {
        const QHash<QString, QList<Section>> before = sectionsByIdentity(m_held.exchange.original);
        const QHash<QString, QList<Section>> after = sectionsByIdentity(edited);
        const auto lostSome = [&](const QString &identity) {
            return after[identity].size() < before[identity].size();
        };
        const bool removed = std::any_of(before.keyBegin(), before.keyEnd(), lostSome);
        QHash<QString, qsizetype> seen;
        for (const Message &message : edited.messages) {
            for (const Section &section : message.sections()) {
                const QString identity = identityOf(message, section);
                const QList<Section> earlier = before[identity];
                // A message whose sections were lost in an editor looks like a removal and an addition.
                if (earlier.isEmpty() && !(removed && section.label == "edited"))
                    planAddition(message.role(), section);
                else if (earlier.size() == after[identity].size())
                    planSection(earlier.at(seen[identity]++), section.text);
            }
        }
        if (removed)
            promise(Tr::tr("What you removed or replaced whole is changed in this request only. To leave a "
                           "section out for longer, empty it."));
        planTools(edited.tools);
        planParameters(edited);
        return m_plan;
    }

private:
    void promise(const QString &text) { m_plan.promises.append(text); }

    void keep(const LastingEdit &edit, const QString &text)
    {
        m_plan.lasting.append(edit);
        promise(text);
    }

    void planAddition(const QString &role, const Section &section)
    {
        if (section.text.isEmpty())
            return;
        if (role == role::tool || section.isCall()) {
            promise(Tr::tr("An added tool call or result is in this request only."));
            return;
        }
        keep({.kind = EditKind::Addition, .name = role, .purpose = m_purpose, .after = section.text},
             role == role::system
                 ? Tr::tr("Your system message ends the instructions of each later “%1” request of this run.")
                       .arg(m_purpose)
                 : Tr::tr("Your %1 message ends each later “%2” request of this run.").arg(role, m_purpose));
    }

    void planSection(const Section &section, const QString &text)
    {
        if (section.text == text || planTemplate(section, text))
            return;
        QString how =
            Tr::tr("“%1” has no template, so the edit lasts in this run while the section reads the same.");
        if (section.step > 0)
            how = Tr::tr("“%1” stays edited in this run's history.");
        else if (!section.origin.templateName.isEmpty())
            how = Tr::tr("In “%1” you changed what was filled in, so its template stays as it is. The edit "
                         "lasts in this run while the section reads the same.");
        keep({.kind = EditKind::Section, .name = section.label, .before = section.text, .after = text},
             how.arg(section.label));
    }

    bool planTemplate(const Section &section, const QString &text)
    {
        const QString &name = section.origin.templateName;
        const bool emptied = text.trimmed().isEmpty();
        // An edit in the history is about what happened then, unless the user asks for the template.
        const bool aboutThen = section.step > 0 && (m_scope != EditScope::Template || emptied);
        if (aboutThen || !m_held.templates.contains(name) || m_changedTemplates.contains(name))
            return false;
        const QString source = m_held.templates[name];
        const std::optional<QString> changed =
            emptied ? QString("") : editedTemplate(source, section.text, text);
        if (!changed)
            return false;
        m_changedTemplates.insert(name);
        if (m_scope == EditScope::Template)
            m_plan.templates.insert(name, *changed);
        keep({.kind = EditKind::Template, .name = name, .before = source, .after = *changed},
             m_scope == EditScope::Template
                 ? Tr::tr("“%1” is saved as your template %2, for this run and all later ones.")
                       .arg(section.label, name)
                 : Tr::tr("“%1” keeps your wording for the rest of this run.").arg(section.label));
        return true;
    }

    void planTools(const QList<Tool> &edited)
    {
        const QList<Tool> &proposed = m_held.exchange.original.tools;
        for (const Tool &tool : edited) {
            const auto before = std::ranges::find(proposed, tool.name, &Tool::name);
            if (before == proposed.end() || before->description == tool.description)
                continue;
            const QString name = Prompts::descriptionTemplate(tool.name);
            if (m_scope == EditScope::Template)
                m_plan.templates.insert(name, tool.description);
            keep({.kind = EditKind::Template,
                  .name = name,
                  .before = before->description,
                  .after = tool.description},
                 m_scope == EditScope::Template
                     ? Tr::tr("The description of %1 is saved as your template %2, for this run and all "
                              "later ones.")
                           .arg(tool.name, name)
                     : Tr::tr("The description of %1 keeps your wording for the rest of this run.")
                           .arg(tool.name));
        }
    }

    void planParameters(const ChatRequest &edited)
    {
        if (edited.model != m_held.exchange.original.model) {
            keep({.kind = EditKind::Model, .purpose = m_purpose, .after = edited.model},
                 Tr::tr("Each later “%1” request of this run goes to %2.").arg(m_purpose, edited.model));
        }
        if (edited.temperature != m_held.exchange.original.temperature) {
            const QString value = edited.temperature ? QString::number(*edited.temperature) : QString();
            keep({.kind = EditKind::Temperature, .purpose = m_purpose, .after = value},
                 Tr::tr("Each later “%1” request of this run has this temperature.").arg(m_purpose));
        }
    }

    const HeldRequest &m_held;
    QString m_purpose;
    EditScope m_scope;
    QSet<QString> m_changedTemplates;
    EditPlan m_plan;
};

QString textAfterEdit(const LastingEdit &edit, const Section &section, const QString &purpose)
{
    if (edit.kind == EditKind::Template) {
        const std::optional<Prompts::Values> values =
            section.origin.templateName == edit.name ? valuesIn(edit.before, section.text) : std::nullopt;
        return values ? Prompts::fill(edit.after, *values) : section.text;
    }
    if (section.label == edit.name && section.text == edit.before)
        return edit.after;
    // Or the original would come back once its step is summarised.
    if (purpose == "summary" && section.label == "steps" && !edit.before.isEmpty())
        return QString(section.text).replace(edit.before, edit.after);
    return section.text;
}

void describeAnew(QList<Tool> &tools, const LastingEdit &edit,
                  const std::function<int(const QString &)> &countTokens)
{
    for (Tool &tool : tools) {
        if (Prompts::descriptionTemplate(tool.name) != edit.name || tool.description != edit.before)
            continue;
        tool.description = edit.after;
        tool.tokens = tool.countWith(countTokens);
        tool.origin.edited = true;
    }
}

void addLastingSection(QList<Message> &messages, const QString &role, const Section &section)
{
    if (role != role::system)
        appendMerged(messages, Message(role, {section}));
    else if (!messages.isEmpty() && messages.constFirst().role() == role)
        messages.first() = Message(role, messages.constFirst().sections() + QList{section});
    else
        messages.prepend(Message(role, {section}));
}

} // namespace

EditPlan planEdit(const HeldRequest &held, const ChatRequest &edited, EditScope scope)
{
    if (scope == EditScope::Once)
        return {.promises = {Tr::tr("The edit lasts for this request only.")}};
    return EditPlanner(held, scope).plan(edited);
}

ChatRequest withLastingEdits(ChatRequest request, const QList<LastingEdit> &edits,
                             QMap<QString, QString> &templates,
                             const std::function<int(const QString &)> &countTokens)
{
    for (const LastingEdit &edit : edits) {
        const auto rewrite = [&](const Message & /*message*/, Section &section) {
            const QString text = textAfterEdit(edit, section, request.purpose);
            if (text == section.text)
                return false;
            section.text = text;
            section.tokens = countTokens(text);
            section.origin.edited = true;
            return true;
        };
        if (!edit.purpose.isEmpty() && edit.purpose != request.purpose)
            continue;
        switch (edit.kind) {
        case EditKind::Template:
            if (Prompts::isDescriptionTemplate(edit.name))
                describeAnew(request.tools, edit, countTokens);
            // A template that was saved has the edit already, once the run has been resumed.
            if (templates.contains(edit.name) && templates.value(edit.name) == edit.before) {
                changeSections(request.messages, rewrite);
                templates.insert(edit.name, edit.after);
            } else if (templates.contains(edit.name) && templates.value(edit.name) == edit.after) {
                // The history keeps what was filled in before that.
                changeSections(request.messages, [&](const Message &message, Section &section) {
                    return section.origin.templateName == edit.name && !valuesIn(edit.after, section.text)
                           && rewrite(message, section);
                });
            }
            break;
        case EditKind::Section:
            changeSections(request.messages, rewrite);
            break;
        case EditKind::Addition:
            addLastingSection(request.messages, edit.name,
                              {.label = "your addition",
                               .text = edit.after,
                               .tokens = countTokens(edit.after),
                               .origin = {.edited = true}});
            break;
        case EditKind::Model:
            request.model = edit.after;
            break;
        case EditKind::Temperature:
            request.temperature = edit.after.isEmpty() ? std::nullopt : std::optional(edit.after.toDouble());
            break;
        }
    }
    return request;
}

ChatRequest withEditsMarked(ChatRequest edited, const ChatRequest &proposed)
{
    const QHash<QString, QList<Section>> original = sectionsByIdentity(proposed);
    changeSections(edited.messages, [&original](const Message &message, Section &section) {
        const QList<Section> candidates = original[identityOf(message, section)];
        const bool differs = std::ranges::find(candidates, section.text, &Section::text) == candidates.end();
        return std::exchange(section.origin.edited, differs) != differs;
    });
    for (Tool &tool : edited.tools)
        tool.origin.edited = !proposed.tools.contains(tool);
    return edited;
}

QString describeEdit(const LastingEdit &edit)
{
    switch (edit.kind) {
    case EditKind::Template:
        return Tr::tr("the wording of %1").arg(edit.name);
    case EditKind::Section:
        return Tr::tr("the section “%1”").arg(edit.name);
    case EditKind::Addition:
        return Tr::tr("the added message “%1”").arg(edit.after.simplified());
    case EditKind::Model:
        return Tr::tr("the model %1 for “%2”").arg(edit.after, edit.purpose);
    case EditKind::Temperature:
        break;
    }
    return Tr::tr("the temperature for “%1”").arg(edit.purpose);
}

} // namespace reins
