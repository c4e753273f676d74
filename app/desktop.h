#pragma once

#include "app/options.h"
#include "models/workspace/workspace.h"
#include "views/shell/mainwindow.h"
#include "views/theme/appearance.h"

#include <QSettings>
#include <QTemporaryDir>

namespace runboard {

/// The program with a window: on the user's own data, or on the sample, which has a store of its own.
class Desktop : public QObject
{
public:
    Desktop(Options options, SyncEnvironment environment, Tokens &tokens);
    ~Desktop() override;

    /// Runs the event loop until the window closes.
    ExitStatus run();

private:
    struct Stage
    {
        std::unique_ptr<QTemporaryDir> sampleDirectory;
        std::unique_ptr<Workspace> workspace;
        std::unique_ptr<MainWindow> window;
    };

    void openOwnData();
    void openSample();
    void present(std::unique_ptr<Stage> stage);
    void whenLoaded(const std::function<void()> &action);
    void openAddress(const Address &address);
    void shootWhenSettled();
    void shoot();

    Options m_options;
    SyncEnvironment m_environment;
    Tokens &m_tokens;
    Appearance m_appearance;
    QSettings m_settings;
    std::unique_ptr<Stage> m_stage;
    bool m_isOpeningAddress = false;
};

} // namespace runboard
