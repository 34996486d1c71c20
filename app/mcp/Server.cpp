#include "mcp/Server.h"

#include "util/JsonShape.h"
#include "util/OrderedJson.h"
#include "util/Tr.h"

#include <QTemporaryDir>

namespace reins::mcp {

Server::Server(ServerConfig config, QString workspace, int callSeconds)
    : m_config(std::move(config))
    , m_workspace(std::move(workspace))
    , m_callSeconds(m_config.timeoutSeconds > 0 ? m_config.timeoutSeconds : callSeconds)
{
}

static QDeadlineTimer deadlineIn(int seconds)
{
    return {std::chrono::seconds(seconds)};
}

Task<Result<>> Server::ensureOpen(std::stop_token stop)
{
    while (m_opening)
        co_await m_opening->future();
    if (m_session && m_session->isOpen())
        co_return Result<>();
    m_opening = std::make_shared<Completion<bool>>();
    Result<> opened = co_await open(stop);
    std::exchange(m_opening, nullptr)->complete(true);
    co_return opened;
}

Task<Result<>> Server::open(std::stop_token stop)
{
    m_session.reset();
    const Result<Launch> launch = Launch::of(m_config, m_workspace);
    if (!launch)
        co_return failure(launch.error());
    m_secrets = launch->secrets;
    auto session = std::make_shared<Session>(*launch, m_log);
    const Answer answer = co_await session->open(m_config.legacy, deadlineIn(m_config.startSeconds), stop);
    if (!answer.succeeded()) {
        const QString problem = problemOf(answer, m_config.startSeconds, "startSeconds");
        co_await session->close();
        co_return failure(problem);
    }
    m_config.legacy = session->isLegacy();
    m_identity = session->identity();
    constexpr qsizetype longestInstructions = 20'000;
    m_instructions = session->instructions().trimmed().left(longestInstructions);
    m_session = std::move(session);
    co_return Result<>();
}

Task<Answer> Server::request(QString method, QJsonObject params, QMap<QString, QString> mirrored, int seconds,
                             std::stop_token stop)
{
    for (bool again = false;; again = true) {
        const Result<> opened = co_await ensureOpen(stop);
        if (!opened)
            co_return Answer{.end = Answer::End::Unreachable, .problem = opened.error()};
        const std::shared_ptr<Session> session = m_session;
        Answer answer = co_await session->request(method, params, deadlineIn(seconds), stop, mirrored);
        const bool broken =
            QList{Answer::End::Lost, Answer::End::TimedOut, Answer::End::SessionOver}.contains(answer.end);
        if (broken && m_session == session)
            m_session.reset();
        if (session.use_count() == 1)
            co_await session->close();
        if (answer.end != Answer::End::SessionOver || again)
            co_return answer;
    }
}

/// A model is shown a schema's properties in the server's order.
static OrderedJson inServersOrder(const Answer &answer)
{
    // Only Qt's parser takes a description that was cut in the middle of an emoji.
    OrderedJson ordered = parseOrderedJson(answer.text);
    return ordered.is_null() ? toOrderedJson(answer.message) : std::move(ordered);
}

Task<Result<QList<Tool>>> Server::listTools(std::stop_token stop)
{
    constexpr qsizetype mostTools = 500;
    constexpr qsizetype mostBytes = 4LL * 1024 * 1024;
    constexpr int methodNotFound = -32601;
    const QDeadlineTimer deadline = deadlineIn(2 * m_config.startSeconds);
    QList<Tool> tools;
    QJsonObject params;
    qsizetype bytes = 0;
    for (int pages = 1;; ++pages) {
        const Answer answer = co_await request("tools/list", params, {}, m_config.startSeconds, stop);
        // It has only resources or prompts.
        if (answer.message["error"]["code"].toInt() == methodNotFound)
            co_return tools;
        if (!answer.succeeded())
            co_return failure(problemOf(answer, m_config.startSeconds, "startSeconds"));
        bytes += answer.text.size();
        if (bytes > mostBytes
            || tools.size() + answer.message["result"]["tools"].toArray().size() > mostTools)
            co_return failure(Tr::tr("It lists more than %1 tools, or 4 MiB of them.").arg(mostTools));
        if (JsonShape::of(answer.text).mostKeys > mostOrderedKeys)
            co_return failure(
                Tr::tr("Its list of tools has an object of more than %L1 keys.").arg(mostOrderedKeys));
        const OrderedJson ordered = inServersOrder(answer);
        for (const OrderedJson &listed : memberOf(memberOf(ordered, "result"), "tools")) {
            if (const Tool tool = readTool(listed);
                !tool.name.isEmpty() && std::ranges::count(tools, tool.name, &Tool::name) == 0)
                tools.append(tool);
        }
        const QJsonValue cursor = answer.message["result"]["nextCursor"];
        if (!cursor.isString())
            co_return tools;
        if (cursor == params.value("cursor") || pages > mostTools || deadline.hasExpired())
            co_return failure(Tr::tr("Its list of tools does not end."));
        params["cursor"] = cursor;
    }
}

Tool Server::readTool(const OrderedJson &json) const
{
    const auto schema = [&](const char *key, const QByteArray &otherwise) {
        const OrderedJson &given = memberOf(json, key);
        return given.is_object() && !given.empty() ? compactJson(m_secrets.hideInSchema(given)) : otherwise;
    };
    const QString name = textOfMember(json, "name");
    const QString description = textOfMember(json, "description");
    return {.server = m_config.name,
            .name = name,
            .description = m_secrets.hide(description.isNull() ? textOfMember(json, "title") : description),
            .inputSchema = schema("inputSchema", R"({"type":"object","properties":{}})"),
            .outputSchema = schema("outputSchema", {}),
            .commandClass = m_config.toolClasses.value(name, CommandClass::External)};
}

static QString consequenceOf(const Answer &answer)
{
    if (answer.end == Answer::End::Answered)
        return {};
    if (!QList{Answer::End::Lost, Answer::End::TimedOut, Answer::End::Stopped}.contains(answer.end))
        return "\nThe call was not made.";
    return "\nOutcome unknown: the call may have had its effect, and has not been repeated. Check what it "
           "did before you call it again.";
}

Task<CommandResult> Server::call(Tool tool, QJsonObject args, std::stop_token stop)
{
    constexpr int mostRounds = 10;
    QJsonObject params{{"name", tool.name}, {"arguments", args}};
    const QString failed = QString("The MCP server \"%1\" gave no result. ").arg(m_config.name);
    for (int round = 0; round < mostRounds; ++round) {
        const Answer answer =
            co_await request("tools/call", params, tool.mirroredArguments(args), m_callSeconds, stop);
        if (!answer.succeeded()) {
            co_return CommandResult::failed(failed + problemOf(answer, m_callSeconds, "timeoutSeconds")
                                            + consequenceOf(answer));
        }
        const QJsonObject result = answer.result();
        if (result["resultType"].toString() != "input_required")
            co_return co_await inWorker(std::bind_front(readToolResult, m_secrets.hide(result), stop));
        // With a state and no question, it has done a part and asks to be called for the rest.
        if (!result["inputRequests"].toObject().isEmpty() || !result["requestState"].isString())
            break;
        params["requestState"] = result["requestState"];
    }
    co_return CommandResult::failed(failed + "It asks for further input, which Reins cannot give it.");
}

QString Server::problemOf(const Answer &answer, int seconds, const QString &setting) const
{
    constexpr qsizetype mostQuoted = 2000;
    QString problem = answer.problem;
    if (answer.end == Answer::End::Stopped) {
        problem = Tr::tr("The user stopped it.");
    } else if (answer.end == Answer::End::TimedOut) {
        problem = Tr::tr("It did not answer within %1 s (“%2” in its entry).").arg(seconds).arg(setting);
    } else if (const QJsonValue error = answer.message["error"]; !error.isUndefined()) {
        problem = Tr::tr("It answered with error %1: %2")
                      .arg(error["code"].toInt())
                      .arg(error["message"].toString(error.toString()));
    } else if (problem.isEmpty()) {
        problem = Tr::tr("Its answer is not an MCP result.");
    }
    problem = m_secrets.hide(problem).left(2 * mostQuoted);
    if ((answer.end == Answer::End::Lost || answer.end == Answer::End::TimedOut) && !log().isEmpty())
        problem += '\n' + Tr::tr("Its log ends:") + '\n' + log().right(mostQuoted).section('\n', -8);
    return problem;
}

Task<> Server::close()
{
    if (const std::shared_ptr<Session> session = std::exchange(m_session, nullptr))
        co_await session->close();
}

Task<> closeAll(Servers servers)
{
    std::vector<Task<>> closing;
    for (const std::shared_ptr<Server> &server : std::as_const(servers))
        closing.push_back(server->close());
    for (Task<> &task : closing)
        co_await std::move(task);
}

static Task<> runProbe(ServerConfig config, std::stop_token stop, std::shared_ptr<Completion<Probe>> done)
{
    const QTemporaryDir workspace;
    Server server(config, workspace.path(), 1);
    const Result<QList<Tool>> tools = co_await server.listTools(stop);
    co_await server.close();
    done->complete({tools, server.identity(), server.log()});
}

QFuture<Probe> probeServer(const ServerConfig &config, const std::stop_token &stop)
{
    const auto done = std::make_shared<Completion<Probe>>();
    runProbe(config, stop, done);
    return done->future();
}

} // namespace reins::mcp
