#include "Errands.h"

#include "agent/Command.h"
#include "support/MetaScript.h"
#include "support/ToolScript.h"
#include "util/Json.h"

#include <QRegularExpression>

namespace reins::test {

namespace {

class ErrandModel
{
public:
    ErrandModel(QString strategy, int errands, int lineLength)
        : m_strategy(std::move(strategy))
        , m_errands(errands)
        , m_lineLength(lineLength)
        , m_lastNode((errands + 1) * 1000)
    {
    }

    HttpResponse operator()(const HttpRequest &request)
    {
        const QByteArray purpose = request.headers["x-reins-purpose"];
        if (purpose == "step")
            return isDone() ? answer() : action();
        if (purpose == "plan")
            return streamOf(plan());
        if (purpose == "write-code")
            return streamOf(program());
        if (purpose == "review")
            return streamOf(textOf({{"passed", isDone()}, {"feedback", "Go on."}}));
        if (purpose == "evaluate")
            return streamOf(verdictText(true, "Yes."));
        return streamOf(purpose == "improve" ? lessonsText({}, {}) : QString("Do the errands."));
    }

private:
    static QString textOf(const QJsonObject &object) { return QString::fromUtf8(toJsonText(object)); }

    [[nodiscard]] bool isDone() const { return m_last >= m_errands; }

    QString nextScript()
    {
        return QString("setsid sleep 600 & echo errand-%1 >> ran.log; sleep 0.01").arg(++m_last);
    }

    CommandCall nextCall()
    {
        if (m_strategy == "meta" || m_last % 3 == 2)
            return {"execute_shell", {{"command", nextScript()}}};
        const QString text = QString::fromLatin1(errandLine(++m_last, m_lineLength));
        if (m_last % 3 == 1)
            return {"append_to_file", {{"filename", "list.txt"}, {"text", text}}};
        return {"write_to_file", {{"filename", "last.txt"}, {"text", text}}};
    }

    HttpResponse action()
    {
        const CommandCall call = nextCall();
        if (m_strategy == "tools")
            return streamOfCalls({callOf(QString("call%1").arg(m_last), call.name, call.args)});
        const QString text =
            m_strategy == "autogpt"
                ? proposalText(call.name, call.args)
                : QString("Thought: Next.\nAction: %1\nAction Input: %2").arg(call.name, textOf(call.args));
        return streamOf(text, "stop", m_lineLength);
    }

    [[nodiscard]] HttpResponse answer() const
    {
        if (m_strategy == "autogpt")
            return streamOf(proposalText("task_complete", {{"reason", "Done."}}));
        return streamOf(m_strategy == "tools" ? QString("Done.") : QString("Final Answer: Done."));
    }

    QString plan()
    {
        QJsonArray nodes;
        const auto add = [&](const CommandCall &call) {
            nodes.append(QJsonObject{{"id", ++m_lastNode}, {"command", call.name}, {"args", call.args}});
        };
        for (int left = 3; left > 0 && !isDone(); --left)
            add(nextCall());
        // While errands are left, a node that fails brings the planner back.
        add(isDone() ? CommandCall{"tell_user", {{"content", "Done."}}}
                     : CommandCall{"read_file", {{"filename", "missing"}}});
        return textOf({{"nodes", nodes}});
    }

    QString program()
    {
        return QString("```python\nimport os\nos.system('%1')\nprint('whole')\n```").arg(nextScript());
    }

    QString m_strategy;
    int m_errands;
    int m_lineLength;
    int m_last = 0;
    /// Far from the ids of a model with other errands, whose run this one may carry on.
    int m_lastNode;
};

} // namespace

HttpServer::Handler errandsFor(const QString &strategy, int errands, int lineLength)
{
    return ErrandModel(strategy, errands, lineLength);
}

QByteArray errandLine(int errand, int length)
{
    return QByteArray("errand-" + QByteArray::number(errand)).leftJustified(length, '.') + '\n';
}

int errandIn(const QJsonObject &args)
{
    static const QRegularExpression errand(R"(errand-(\d+))");
    return errand.match(QString::fromUtf8(toJsonText(args))).captured(1).toInt();
}

QStringList strategyNames()
{
    return {"autogpt", "react", "code", "meta", "graph", "tools"};
}

} // namespace reins::test
