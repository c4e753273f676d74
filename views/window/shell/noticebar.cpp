#include "views/window/shell/noticebar.h"

#include "models/topics/projects/scopetext.h"
#include "views/drawing/theme.h"
#include "views/widgets/controls/controls.h"
#include "views/widgets/controls/layouts.h"
#include <QPainter>

namespace runboard {

NoticeBar::NoticeBar(Session &session)
    : m_session(session)
    , m_button(linkButton({}))
{
    m_text->setObjectName(u"notice"_s);
    setLayout(row({{m_text, 1}, m_button}));
    layout()->setContentsMargins(20, 6, 14, 6);
    hide();

    connect(m_button, &QPushButton::clicked, this, [this] { std::invoke(std::function(m_notice.action)); });
    connect(&session, &Session::scopeChanged, this, &NoticeBar::refresh);
    connect(&session, &Session::selectionChanged, this, [this] { remark({}); });
    connect(&session.requests(), &ServiceRequests::statusChanged, this, &NoticeBar::refresh);
}

void NoticeBar::remark(const QString &text)
{
    offer(text, Tr::tr("Dismiss"), [] {});
}

void NoticeBar::offer(const QString &text, const QString &actionText, const std::function<void()> &action)
{
    m_remark = {Tone::Accent, text, actionText, [this, action] {
                    remark({});
                    action();
                }};
    refresh();
}

void NoticeBar::setRunOpen(bool open)
{
    m_runOpen = open;
    refresh();
}

NoticeBar::Notice NoticeBar::currentNotice()
{
    const ScopePtr scope = m_session.scope();
    if (!m_remark.text.isEmpty())
        return m_remark;
    // Without runs, the page itself says what is wrong.
    if (!scope || (scope->runCount() == 0 && !scope->codeHost.hasAnything) || m_session.selection().allProjects)
        return {};
    if (const std::optional<Error> &error = m_session.storeError())
        return {Tone::Bad, error->message};

    const Project &project = scope->project();
    const SyncStatus status = m_session.requests().status(project.id);
    const auto askForToken = [this] { emit tokenRequested(); };
    const bool anonymous = status.report && status.report->anonymous;
    const Error *problem =
        status.report && !status.report->problems.empty() ? &status.report->problems.back() : nullptr;
    if (problem && problem->kind != Error::Kind::Deferred && problem->kind != Error::Kind::Busy) {
        const QString text =
            Tr::tr("%1 This is what was stored %2.")
                .arg(problem->message, ageText(project.marks.syncedAt.value_or(scope->now), m_session.now()));
        if (problem->kind == Error::Kind::Unauthorized || (anonymous && problem->kind == Error::Kind::RateLimited))
            return {Tone::Bad, text, Tr::tr("Enter a token"), askForToken};
        return {Tone::Warning, text, Tr::tr("Try again"),
                [this, id = project.id] { m_session.requests().syncNow(id); }};
    }

    if (m_runOpen)
        return {};
    const bool isFirstSync = status.progress && (!status.report || status.report->hasMore);
    const bool isMomentary = status.progress && !anonymous && !problem && project.marks.refusal.isEmpty();
    const QStringList gaps = gapNotes(*scope);
    QStringList texts;
    if (scope->beyondPeriod)
        texts.append(Tr::tr("There are no runs in this period, so these are the latest ones."));
    if (gaps.isEmpty() || (isMomentary && !isFirstSync))
        return {Tone::Accent, texts.join(u' ')};
    texts += gaps;
    if (isFirstSync)
        return {Tone::Accent, texts.join(u' ')};
    if (anonymous) {
        texts.append(Tr::tr("Without a token, most runs are fetched only when you open them."));
        return {Tone::Warning, texts.join(u' '), Tr::tr("Add a token"), askForToken};
    }
    if (problem)
        texts.append(problem->message);
    return project.marks.refusal.isEmpty()
        ? Notice{Tone::Warning, texts.join(u' ')}
        : Notice{Tone::Warning, texts.join(u' '), Tr::tr("Change the token"), askForToken};
}

void NoticeBar::refresh()
{
    m_notice = currentNotice();
    m_text->setText(printable(m_notice.text));
    m_button->setText(m_notice.actionText);
    m_button->setVisible(bool(m_notice.action));
    setVisible(!m_notice.text.isEmpty());
    update();
}

void NoticeBar::paintEvent(QPaintEvent * /*event*/)
{
    QPainter(this).fillRect(rect(), Theme::of(palette())[m_notice.tone].tint);
}

} // namespace runboard
