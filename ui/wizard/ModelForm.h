#pragma once

#include "llm/ModelTable.h"
#include "ui/wizard/OptionsForm.h"

class QComboBox;
class QPushButton;
class QSpinBox;

namespace reins {

class Banner;
class EffortBox;
class Engine;
class FoundServers;
class LocalOrServer;
class PriceField;
class ServerFields;
class ServerKeys;

/// A list of models that also takes a typed name.
QComboBox *makeModelBox(const QString &placeholder = {});

/// The server, key and model of a run. It lists the server's models once it has been given a server or a key.
class ModelForm : public OptionsForm
{
    Q_OBJECT

public:
    explicit ModelForm(Engine *engine, QWidget *parent = nullptr);

    /// Fills in the key of a server that has one, as the user chooses it.
    void useKeys(const ServerKeys *keys);
    /// Offers those of these servers that answer, and the providers whose key is in the environment.
    void lookForServersAt(const QList<Endpoint> &servers);

    void setOptions(const RunOptions &options, const Secrets &secrets) override;
    void applyTo(RunOptions &options) const override;
    void applyKeysTo(Secrets &secrets) const override;
    [[nodiscard]] QString problem() const override;

    [[nodiscard]] Endpoint endpoint() const;
    [[nodiscard]] QString model() const;
    [[nodiscard]] QStringList listedModels() const;
    [[nodiscard]] std::optional<Price> price() const;

protected:
    void showEvent(QShowEvent *event) override;

private:
    void forgetServer();
    void listModels();
    void tryUsualPath();
    void showModels(const QStringList &models);
    void showCheapModels(const QStringList &models);
    void followModel();
    void showListedFigures();
    void testConnection();

    Engine *m_engine;
    ModelTable m_table;
    ServerFields *m_server = nullptr;
    ServerFacts m_facts;
    FoundServers *m_found;
    QComboBox *m_model;
    QComboBox *m_cheapModel;
    PriceField *m_price;
    QSpinBox *m_window;
    EffortBox *m_effort;
    QPushButton *m_test;
    Banner *m_status;
    LocalOrServer *m_place = nullptr;

    /// The server for which the model was given or picked.
    QString m_modelOrigin;
    QString m_cheapModelOrigin;
    bool m_modelTyped = false;
    bool m_listed = false;
    /// The status line belongs to a connection test, which says more than the listing does.
    bool m_tested = false;
    /// These count the changes that make an answer under way stale.
    int m_serverVersion = 0;
    int m_testVersion = 0;
};

} // namespace reins
