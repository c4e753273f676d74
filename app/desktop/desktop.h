#pragma once

#include "app/cli/options.h"
#include "app/desktop/presence.h"
#include "app/desktop/singleinstance.h"
#include "models/session/session.h"
#include "views/widgets/controls/appearance.h"
#include "views/window/shell/mainwindow.h"

#include <QSettings>
#include <QTemporaryDir>

namespace runboard {

/// The program with a window: on the user's own data, or on the sample, which has a store of its own.
class Desktop : public QObject
{
public:
    Desktop(Options options, SyncEnvironment environment, Tokens &tokens);
    ~Desktop() override;

    /// Runs the event loop until the user quits, unless a window on the same data is open already.
    ExitStatus run();

private:
    struct Stage
    {
        std::unique_ptr<QTemporaryDir> sampleDirectory;
        std::unique_ptr<Monitor> monitor;
        std::unique_ptr<Session> session;
        std::unique_ptr<MainWindow> window;
        std::unique_ptr<Presence> presence;
    };

    void remember();
    void openOwnData();
    void openSample();
    void present(std::unique_ptr<Stage> stage);
    void follow(const StartRequest &request);
    void showSettings();
    void whenLoaded(const std::function<void()> &action);
    void openAddress(const Address &address);
    void shootWhenSettled();
    void shoot();

    Options m_options;
    SyncEnvironment m_environment;
    Tokens &m_tokens;
    QSettings m_settings;
    Settings m_choices;
    Appearance m_appearance;

    std::optional<SingleInstance> m_instance;
    std::unique_ptr<Stage> m_stage;
    bool m_isOpeningAddress = false;
};

} // namespace runboard
