#include "agent/Effects.h"
#include "commands/Families.h"
#include "commands/PostLength.h"
#include "http/HttpPool.h"
#include "util/Json.h"
#include "util/Tr.h"

#include <QJsonDocument>
#include <QOAuth1>

namespace reins {

namespace {

QStringList eachPostingKey(const PostingKeys &keys)
{
    return {keys.consumerKey, keys.consumerSecret, keys.accessToken, keys.accessTokenSecret};
}

HttpCall signedPost(const PostingKeys &keys, const QString &text)
{
    const QString given = qEnvironmentVariable("REINS_X_API_URL").trimmed();
    const QUrl server(given.isEmpty() ? QString("https://api.x.com") : given);
    QNetworkRequest request(QUrl(server.toString(QUrl::StripTrailingSlash) + "/2/tweets"));
    QOAuth1 oauth;
    oauth.setSignatureMethod(QOAuth1::SignatureMethod::Hmac_Sha1);
    oauth.setClientCredentials(keys.consumerKey, keys.consumerSecret);
    oauth.setTokenCredentials(keys.accessToken, keys.accessTokenSecret);
    // A JSON body is no part of the signature.
    oauth.prepareRequest(&request, "POST", {});
    request.setHeader(QNetworkRequest::ContentTypeHeader, "application/json");
    return {.request = request,
            .body = toJsonText(QJsonObject{{"text", text}}),
            .connectTime = std::chrono::seconds(15),
            .firstByteTime = std::chrono::seconds(30),
            .maxBytes = 1024LL * 1024,
            .maxRedirects = 0};
}

bool postNeverLeft(const HttpOutcome &outcome)
{
    static const QList beforeSending{
        QNetworkReply::ConnectionRefusedError,      QNetworkReply::HostNotFoundError,
        QNetworkReply::SslHandshakeFailedError,     QNetworkReply::ProtocolUnknownError,
        QNetworkReply::ProxyConnectionRefusedError, QNetworkReply::ProxyNotFoundError};
    return outcome.status == 0
           && (outcome.end == HttpOutcome::End::NoConnection || beforeSending.contains(outcome.error));
}

QString whyXRefused(const HttpOutcome &outcome)
{
    switch (outcome.status) {
    case 401:
        return "X does not accept the keys. The user should check all four, and this computer's clock.";
    case 402:
        return "The X account has no API credit. Only the user can add some.";
    case 403:
        return "X forbids this post: it repeats an earlier one, or the keys have no permission to write.";
    case 429:
        if (const qint64 reset = outcome.header("x-rate-limit-reset").toLongLong(); reset > 0)
            return "X's rate limit is reached until "
                   + QDateTime::fromSecsSinceEpoch(reset).toUTC().toString(Qt::ISODate) + '.';
        return "X's rate limit is reached. Try later.";
    default:
        return "X refused the post.";
    }
}

QString wordsOfX(const QJsonObject &body, const PostingKeys &keys)
{
    constexpr qsizetype longestDetail = 400;
    QString detail = body["detail"].toString(body["errors"][0]["message"].toString(body["title"].toString()));
    for (const QString &key : eachPostingKey(keys))
        detail.replace(key, "[key]").replace(QString::fromLatin1(QUrl::toPercentEncoding(key)), "[key]");
    return detail.isEmpty() ? QString() : ": " + detail.simplified().left(longestDetail);
}

CommandResult describePost(const HttpOutcome &outcome, const PostingKeys &keys, const QString &text)
{
    const QJsonObject body = QJsonDocument::fromJson(outcome.body).object();
    if (const QString id = body["data"]["id"].toString(); outcome.accepted() && !id.isEmpty()) {
        const QString url = "https://x.com/i/status/" + id;
        return {.output = "Posted: " + url, .data = {{"id", id}, {"url", url}}};
    }
    if (postNeverLeft(outcome)) {
        const bool silent = outcome.end == HttpOutcome::End::NoConnection;
        return CommandResult::failed(QString("Not posted: X could not be reached (%1).")
                                         .arg(silent ? "timed out" : outcome.errorText));
    }
    const QString answer = "HTTP " + QString::number(outcome.status) + wordsOfX(body, keys);
    if (outcome.status / 100 == 4)
        return CommandResult::failed(QString("Not posted. %1 (%2)").arg(whyXRefused(outcome), answer));

    QString cause = "X answered " + answer;
    if (outcome.end == HttpOutcome::End::Cancelled)
        cause = "the user stopped the run before X answered";
    else if (outcome.status == 0)
        cause = outcome.end == HttpOutcome::End::Silent ? QString("X did not answer in time")
                                                        : QString("the connection broke");
    return {
        .ok = false,
        .output =
            QString("Outcome unknown: %1. The post may have been published. Do not send it again; ask the "
                    "user to look at the account.")
                .arg(cause),
        .keep = {{"post_in_doubt", text}}};
}

Task<CommandResult> runSendTweet(PostingKeys keys, QJsonObject args, Effects &effects)
{
    const QString text = args.value("tweet_text").toString();
    if (text.trimmed().isEmpty())
        co_return CommandResult::failed("Not posted: the text is empty.");
    if (const qsizetype length = weightedPostLength(text); length > longestPost) {
        co_return CommandResult::failed(QString("Not posted: the text counts as %1 characters, and X takes "
                                                "%2. A link counts 23, and an emoji or "
                                                "a CJK character 2.")
                                            .arg(length)
                                            .arg(longestPost));
    }
    if (effects.kept().contains(QJsonObject{{"post_in_doubt", text}}))
        co_return CommandResult::failed("Not sent again: this text may have been published already.");
    if (effects.stopToken().stop_requested())
        co_return CommandResult::failed("Not posted: the user stopped the run first.");
    HttpPool pool;
    const HttpOutcome outcome = co_await pool.send(signedPost(keys, text), effects.stopToken());
    co_return describePost(outcome, keys, text);
}

CommandPreview previewPost(const QJsonObject &args, const KnownFile & /*known*/)
{
    return {.warning = Tr::tr("This is published on X under your account. Length: %1 of %2.")
                           .arg(weightedPostLength(args["tweet_text"].toString()))
                           .arg(longestPost)};
}

} // namespace

QList<Command> postingCommands(const CommandSetup &setup)
{
    const PostingKeys &keys = setup.secrets.x;
    return {{.spec = {.name = "send_tweet",
                      .description = "Post up to 280 characters on X.",
                      .arguments = {{"tweet_text"}},
                      .generates = {{"id"}, {"url"}}},
             .commandClass = CommandClass::External,
             .run = std::bind_front(runSendTweet, keys),
             .preview = previewPost,
             .offer = eachPostingKey(keys).contains(QString()) ? Offer::NotSetUp : Offer::ToModel}};
}

} // namespace reins
