#include "strategies/graph/PlanCheck.h"

#include "strategies/graph/PlanText.h"
#include "strategies/graph/References.h"
#include "support/Plans.h"
#include "support/TestRegistry.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QTest>

namespace reins::test {

class PlanCheckTest : public QObject
{
    Q_OBJECT

    static QJsonObject parsed(const QString &json) { return QJsonDocument::fromJson(json.toUtf8()).object(); }

    static Result<graph::Plan> check(const QStringList &nodes)
    {
        using Type = ArgumentSpec::Type;
        const QList<CommandSpec> commands{
            {.name = "think", .arguments = {{"about"}}, .generates = {{"thought"}}},
            {.name = "if", .arguments = {{"condition"}}, .generates = {{"result", Type::Boolean}}},
            {.name = "list_files", .generates = {{"files", Type::List}}, .readsWorkspace = true},
            {.name = "read_file",
             .arguments = {{"filename", Type::Path}, {"limit", Type::Integer, false}},
             .readsWorkspace = true},
            {.name = "write_to_file",
             .arguments = {{"filename", Type::Path}, {"text"}},
             .otherNames = {"write_file"},
             .changesWorkspace = true}};
        return graph::checkPlan(parsed(planOf(nodes)), commands, {{90, {{"output", "old"}, {"count", 3}}}});
    }

    static QString think(int id, const QString &about, const QString &rest = {})
    {
        return nodeOf(id, "think", "'about': '" + about + "'", rest);
    }

private slots:
    void namesEachFault_data()
    {
        QTest::addColumn<QStringList>("nodes");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *name, const QStringList &nodes, const QString &message) {
            QTest::newRow(name) << nodes << message;
        };
        const QString list = nodeOf(1, "list_files", "");
        const QString test = nodeOf(1, "if", "'condition': 'x'");
        row("empty", {}, "at least one node");
        row("too many", QStringList(201, think(1, "x")), "201 nodes, and the limit is 200");
        row("not an object", {"3"}, "whole number");
        row("same id", {think(1, "a"), think(1, "b")}, "Two nodes have the id 1");
        row("finished id", {think(90, "a")}, "Number new nodes from 91");
        row("command", {nodeOf(1, "fly", "")}, "Node 1: There is no command \"fly\"");
        row("argument", {nodeOf(1, "think", "'topic': 'x'")}, "no argument \"topic\". think takes about");
        row("missing argument", {nodeOf(1, "think", "")}, "\"about\" is missing");
        row("placeholder", {nodeOf(1, "read_file", "'filename': '<filename>'")}, "placeholder");
        row("literal type", {nodeOf(1, "read_file", "'filename': 'a', 'limit': 'ten'")}, "whole number");
        row("unknown key", {think(1, "a", "'depends_on': [2]")}, "no \"depends_on\"");
        row("unknown id", {think(1, "__&7.thought__")}, "There is no node 7");
        row("unknown after", {think(1, "a", "'after': [7]")}, "There is no node 7");
        row("field", {think(1, "a"), think(2, "__&1.input__")}, "It generates: thought, output");
        row("misspelt", {think(1, "a"), think(2, "on __&1.thought now")}, "__&1.thought is not a reference");
        row("list as text", {list, think(2, "__&1.files__")}, "has the type list");
        row("part of text", {think(1, "a"), think(2, "__&1.thought[0]__")}, "picks a part of text");
        row("index outside", {list, think(2, "__&1.files__[0]")}, "as in __&1.files[0]__");
        row("when shape", {test, think(2, "a", "'when': 1")}, "\"when\" must be like");
        row("when type", {test, think(2, "a", "'when': {'node': 1, 'field': 'result', 'equals': 'false'}")},
            "can never hold");
        row("itself", {think(1, "__&1.thought__")}, "cycle: node 1 waits for node 1.");
        row("cycle", {think(1, "a", "'after': [2]"), think(2, "__&1.thought__")},
            "node 1 waits for node 2, node 2 waits for node 1");
        row("against the order of files",
            {nodeOf(1, "write_to_file", "'filename': 'b', 'text': '__&2.output__'"),
             nodeOf(2, "read_file", "'filename': 'a'")},
            "order of the list");
    }

    void namesEachFault()
    {
        QFETCH(const QStringList, nodes);
        QFETCH(const QString, message);
        const Result<graph::Plan> plan = check(nodes);
        QVERIFY(!plan);
        QVERIFY2(plan.error().contains(message), qPrintable(plan.error()));
    }

    void readsOtherSpellingsAndWritesOneBack()
    {
        const Result<graph::Plan> plan =
            check({"{'when': null, 'after': 90, 'command': 'Write_File', 'id': '1', "
                   "'args': {'content': '__&90.output__', 'path': 'a'}}",
                   nodeOf(2, "read_file", "'filename': 'a', 'limit': '__&90.count__'")});
        QVERIFY2(plan, qPrintable(plan.error()));
        const QString json = graph::planJson(plan->written());
        QCOMPARE(json.section('\n', 1, 1).replace('"', '`'),
                 "  {`command`: `write_to_file`, `id`: 1, `args`: {`filename`: `a`, `text`: "
                 "`__&90.output__`}, `after`: [90]},");
        QCOMPARE(parsed(json), plan->written());
    }

    void ordersChangesAgainstEveryUseOfTheWorkspace()
    {
        const QString write = "'filename': 'a', 'text': 'b'";
        const Result<graph::Plan> plan =
            check({nodeOf(1, "write_to_file", write), nodeOf(2, "list_files", ""), think(3, "x"),
                   nodeOf(4, "list_files", ""), nodeOf(5, "write_to_file", write),
                   nodeOf(6, "write_to_file", write)});
        QStringList edges;
        for (const graph::Edge &edge : plan->edges)
            edges.append(QString("%1>%2").arg(edge.from).arg(edge.to));
        QCOMPARE(edges.join(' '), "1>2 1>4 2>5 4>5 5>6");
    }

    void fillsInPartsAndKeepsTypes()
    {
        const graph::NodeData data{
            {1, parsed(QString("{'n': 3, 'a_b': '__&1.n__', 'hits': [{'href': 'u'}]}").replace('\'', '"'))}};
        const auto filled = [&data](const QJsonValue &value) {
            const Result<QJsonObject> args = graph::fillIn({{"x", value}}, data);
            return args ? args->value("x") : QJsonValue(args.error());
        };
        QCOMPARE(filled("__&1.n__"), QJsonValue(3));
        QCOMPARE(filled("__&1.n____&1.a_b___!"), "3__&1.n___!");
        QCOMPARE(filled("__&1.hits[0][\"href\"]__"), "u");
        QCOMPARE(filled(QJsonArray{"__&1.n__", true}), QJsonValue(QJsonArray{3, true}));
        QVERIFY(filled("__&1.hits[1]__").toString().contains("there is no [1]"));
    }

    void refusesToMultiplyDataWithoutEnd()
    {
        const graph::NodeData data{{1, {{"output", QString(1'000'000, 'x')}}}};
        const Result<QJsonObject> args =
            graph::fillIn({{"x", QString("__&1.output__").repeated(9000)}}, data);
        QVERIFY(!args && args.error().contains("more than 8000000 characters"));
    }
};

REINS_TEST(PlanCheckTest)

} // namespace reins::test

#include "PlanCheckTest.moc"
