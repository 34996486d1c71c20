#include "config/Keychain.h"

#include "config/Settings.h"
#include "util/Async.h"
#include "util/Tr.h"

#include <QTimer>
#include <qt6keychain/keychain.h>

namespace reins {

static constexpr QLatin1StringView keychainService("Reins");

static QString keychainProblem(const QKeychain::Job &job)
{
    if (job.error() == QKeychain::AccessDenied || job.error() == QKeychain::AccessDeniedByUser)
        return Tr::tr("The keychain is locked, or refused (%1). Unlock it.").arg(job.errorString());
    return Tr::tr("No keychain works here (%1). GNOME Keyring, KWallet or KeePassXC provides one.")
        .arg(job.errorString());
}

/// The job deletes itself. A missing entry is no failure.
template <typename T>
static QFuture<Result<T>> runKeychainJob(QKeychain::Job *job, const QString &name,
                                         const std::function<Result<T>()> &onSuccess)
{
    auto done = std::make_shared<Completion<Result<T>>>();
    QObject::connect(job, &QKeychain::Job::finished, job, [job, done, onSuccess] {
        if (job->error() == QKeychain::NoError || job->error() == QKeychain::EntryNotFound)
            done->complete(onSuccess());
        else
            done->complete(failure(keychainProblem(*job)));
    });
    QTimer::singleShot(std::chrono::seconds(30), job, [done] {
        done->complete(failure(Tr::tr("The keychain does not answer. Unlock it.")));
    });
    job->setKey(name);
    job->start();
    return done->future();
}

QFuture<Result<>> checkKeychain()
{
    return runKeychainJob<void>(new QKeychain::ReadPasswordJob(keychainService), "check",
                                [] { return Result<>(); });
}

QFuture<Result<QString>> readStoredKey(const QString &name)
{
    auto *job = new QKeychain::ReadPasswordJob(keychainService);
    return runKeychainJob<QString>(job, name, [job] { return Result<QString>(job->textData()); });
}

QFuture<Result<>> storeKey(const QString &dataFolder, const QString &name, const QString &key)
{
    const auto note = [dataFolder, name, stored = !key.isEmpty()] {
        setKeyStored(dataFolder, name, stored);
        return Result<>();
    };
    if (key.isEmpty())
        return runKeychainJob<void>(new QKeychain::DeletePasswordJob(keychainService), name, note);
    auto *job = new QKeychain::WritePasswordJob(keychainService);
    job->setTextData(key);
    return runKeychainJob<void>(job, name, note);
}

} // namespace reins
