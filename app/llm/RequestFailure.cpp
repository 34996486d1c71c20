#include "llm/RequestFailure.h"

#include "util/Tr.h"

#include <QRegularExpression>

namespace reins {

constexpr int usualRetries = 3;
constexpr int rateLimitRetries = 6;

static RequestFailure transientFailure(const QString &cause, const QString &remedy,
                                       int retries = usualRetries)
{
    return {.kind = ChatError::Kind::Unavailable, .cause = cause, .remedy = remedy, .retries = retries};
}

static QString baseUrlRemedy()
{
    return Tr::tr("Check the base URL: for most servers it ends in /v1.");
}

static void heedRetryAdvice(RequestFailure &fault, const HttpOutcome &outcome, const ServerError &error)
{
    const QByteArray advice = outcome.header("X-Should-Retry");
    if (advice == "false")
        fault.retries = 0;
    else if (advice == "true")
        fault.retries = std::max(fault.retries, usualRetries);

    fault.pause = outcome.retryAfter().or_else([&error] { return error.askedPause(); });
    if (fault.retries > 0 && fault.pause && *fault.pause > std::chrono::minutes(2)) {
        fault.retries = 0;
        fault.remedy = Tr::tr("It asks for a wait of %1 minutes. Try again then.")
                           .arg(std::chrono::ceil<std::chrono::minutes>(*fault.pause).count());
    }
}

RequestFailure RequestFailure::ofTransport(const ServerAddress &address, const HttpOutcome &outcome)
{
    const QString url = address.shown();
    const QString checkServer = Tr::tr("Check that the server is running and that the base URL is right.");
    const QString checkLoad = Tr::tr("Check the server and the network, then try again.");
    switch (outcome.end) {
    case HttpOutcome::End::Cancelled:
        return {.kind = ChatError::Kind::Cancelled, .cause = Tr::tr("The request was stopped.")};
    case HttpOutcome::End::NoConnection:
        return transientFailure(Tr::tr("Cannot connect to %1: it does not answer.").arg(url), checkServer, 1);
    case HttpOutcome::End::Silent:
        return transientFailure(Tr::tr("The request to %1 timed out: the server fell silent.").arg(url),
                                checkLoad, 1);
    case HttpOutcome::End::TooLarge:
        return {.cause = Tr::tr("The response from %1 is too large.").arg(url),
                .remedy = Tr::tr("Check the base URL, or limit the length of replies.")};
    case HttpOutcome::End::Finished:
        break;
    }
    if (outcome.status != 0 || outcome.error == QNetworkReply::RemoteHostClosedError
        || outcome.error == QNetworkReply::ContentReSendError) {
        return transientFailure(Tr::tr("The connection to %1 closed before the reply was complete.").arg(url),
                                checkLoad);
    }
    const QString cause = Tr::tr("Cannot connect to %1: %2.").arg(url, address.excerpt(outcome.errorText));
    if (outcome.error == QNetworkReply::SslHandshakeFailedError) {
        return {.cause = cause,
                .remedy = Tr::tr("Check the server's certificate. A local server usually needs http://.")};
    }
    return transientFailure(cause, checkServer);
}

static std::optional<RequestFailure> judgeApiError(const QString &url, const ServerError &error)
{
    static const QRegularExpression noTools(
        "(not|n't) support (tool|function)|support tool use|--jinja|enable-auto-tool-choice",
        QRegularExpression::CaseInsensitiveOption);
    const bool onResponses = url.endsWith("/responses");
    if (!onResponses && error.asksForResponses()) {
        return RequestFailure{.cause = Tr::tr("%1 does not take this request").arg(url),
                              .remedy = Tr::tr("Choose the Responses API (--api responses).")};
    }
    if ((onResponses || url.endsWith("/messages")) && error.isAboutPath() && !error.isAboutModel()
        && !error.says("endpoints|deprecated|retired")) {
        return RequestFailure{
            .cause = Tr::tr("There is no %1 API at %2")
                         .arg(onResponses ? QString("Responses") : QString("Messages"), url),
            .remedy = Tr::tr("Choose Chat Completions (--api chat), or check that the base URL is right.")};
    }
    if (error.message().contains(noTools)) {
        return RequestFailure{.cause = Tr::tr("%1 does not take tools for this model").arg(url),
                              .remedy =
                                  Tr::tr("Turn them on at the server, or choose another model or strategy."),
                              .refusesTools = true};
    }
    return std::nullopt;
}

static RequestFailure judgeServerError(const ServerAddress &address, const ServerError &error,
                                       const QString &model)
{
    const QString url = address.shown();
    const int status = error.status();
    if (error.isAboutCredit()) {
        return {.cause = Tr::tr("The account at %1 is out of credit or quota").arg(url),
                .remedy = Tr::tr("Add credit or raise the limit in your provider's billing settings.")};
    }
    if (!address.hasKey() && (error.isAboutKey() || status == 403)) {
        return {.cause = Tr::tr("%1 needs an API key, and none is set").arg(url),
                .remedy = Tr::tr("Enter your key, or set %1.").arg(address.keyVariable())};
    }
    if (error.isAboutKey()) {
        return {.cause = Tr::tr("%1 refused the API key").arg(url),
                .remedy =
                    Tr::tr("Enter a valid key for this server, or correct %1.").arg(address.keyVariable())};
    }
    if (const std::optional<RequestFailure> fault = judgeApiError(url, error))
        return *fault;
    if (!model.isEmpty() && status < 429
        && error.says("deprecated|retired|decommissioned|no longer (available|supported)|shut down")) {
        return {.cause = Tr::tr("%1 no longer offers the model \"%2\"").arg(url, model),
                .remedy = Tr::tr("Choose a current model.")};
    }
    if (error.says("no (allowed )?(endpoints|providers)")) {
        return {.cause = Tr::tr("%1 has no provider that serves \"%2\" for this request").arg(url, model),
                .remedy =
                    Tr::tr("Choose another model, or allow more providers in your account's settings.")};
    }
    if (!model.isEmpty() && error.isAboutModel()) {
        return {.cause = Tr::tr("%1 has no model \"%2\"").arg(url, model),
                .remedy = Tr::tr("Check the name, or choose a model that the server lists.")};
    }
    if (error.isAboutPath())
        return {.cause = Tr::tr("There is no model API at %1").arg(url), .remedy = baseUrlRemedy()};
    if (error.isRateLimit()) {
        return transientFailure(Tr::tr("The rate limit of %1 was reached").arg(url),
                                Tr::tr("Wait a little, then try again."), rateLimitRetries);
    }
    if (status < 300 || status == 408 || status == 409 || status >= 500) {
        return transientFailure(Tr::tr("The server at %1 failed").arg(url),
                                Tr::tr("Try again later, or look at the server's log."));
    }
    return {.cause = Tr::tr("%1 refused the request").arg(url),
            .remedy = status == 403 ? Tr::tr("Check that the API key may use this server and model.")
                                    : Tr::tr("Check the model and its settings.")};
}

RequestFailure RequestFailure::ofServer(const ServerAddress &address, const HttpOutcome &outcome,
                                        const ServerError &error, const QString &model)
{
    if (outcome.status / 100 == 3) {
        const QString target = address.shown(QUrl::fromEncoded(outcome.header("Location")));
        return {.cause = Tr::tr("%1 redirects to %2, and nothing was sent on.").arg(address.shown(), target),
                .remedy = Tr::tr("If you trust that address, use it as the base URL.")};
    }
    RequestFailure fault = judgeServerError(address, error, model);
    QStringList details{address.excerpt(error.message())};
    if (!outcome.accepted())
        details.prepend("HTTP " + QString::number(outcome.status));
    details.removeAll(QString());
    fault.cause += " (" + details.join(": ") + ").";
    if (!error.isAboutCredit())
        heedRetryAdvice(fault, outcome, error);
    return fault;
}

RequestFailure RequestFailure::ofForeignBody(const ServerAddress &address, const QByteArray &body)
{
    return {.cause = Tr::tr("%1 does not answer like a model server (%2).")
                         .arg(address.shown(), address.excerpt(QString::fromUtf8(body.left(8192)))),
            .remedy = baseUrlRemedy()};
}

} // namespace reins
