# What every target shares: warnings, Qt's strict modes, the include root and the compiler cache.

add_library(runboard_options INTERFACE)
target_include_directories(runboard_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_definitions(runboard_options INTERFACE
    QT_NO_CAST_FROM_ASCII
    QT_NO_CAST_TO_ASCII
    QT_NO_URL_CAST_FROM_STRING
    QT_NO_FOREACH
    RUNBOARD_VERSION="${PROJECT_VERSION}"
)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Designated initialisers leave out the fields that keep their defaults.
    target_compile_options(runboard_options INTERFACE
        -Wall -Wextra -Wpedantic -Wnon-virtual-dtor -Woverloaded-virtual -Wno-missing-field-initializers)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # When optimising, GCC 12 takes the copy of an empty std::optional for a read of its value.
    target_compile_options(runboard_options INTERFACE -Wno-maybe-uninitialized)
endif()

if(MINGW)
    # A unity build has more sections than a plain object file can hold.
    target_compile_options(runboard_options INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Without this sloppiness ccache skips every file that uses a precompiled header. In depend mode a miss does not
    # preprocess the file a second time.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CMAKE_COMMAND} -E env CCACHE_DEPEND=1 CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()

set(RUNBOARD_CORE_HEADERS
    <QCoreApplication> <QAbstractItemModel> <QDateTime> <QDir> <QFuture> <QFutureWatcher> <QHash> <QLocale>
    <QRegularExpression> <QSet> <QTimer> <QUrl> <algorithm> <chrono> <functional> <map> <memory> <mutex> <optional>
    <ranges> <set> <span> <stop_token> <variant> <vector> <tl/expected.hpp>
)
set(RUNBOARD_WIDGET_HEADERS
    <QApplication> <QBoxLayout> <QHeaderView> <QLabel> <QMenu> <QPainter> <QPushButton> <QStyledItemDelegate>
    <QTableView> <QTreeView>
)
