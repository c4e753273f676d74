#include "views/window/pages/handonmenu.h"

#include "models/domain/base/text.h"
#include "models/wording/markdown.h"
#include "views/widgets/controls/controls.h"
#include "views/window/dialogs/knowndialog.h"

#include <QClipboard>
#include <QGuiApplication>

namespace runboard {

HandOnMenu::HandOnMenu(Queries &queries, ProjectEditor &editor, QWidget *page)
    : QMenu(page)
    , m_queries(queries)
    , m_editor(editor)
{
    addDraftAction(Tr::tr("Copy as issue"), &HandOnMenu::copy);
    m_openForm = addDraftAction(Tr::tr("Open an issue"), &HandOnMenu::openForm);
    addDraftAction(Tr::tr("Mark known…"), &HandOnMenu::askToMark);
    m_unmark = addAction(Tr::tr("No longer known"), this, &HandOnMenu::unmark);
    m_openIssue = addAction(Tr::tr("Open its issue"), this, [this] { openInBrowser(known()->issue.issue); });
    for (QAction *action : actions())
        action->setEnabled(false);
}

QAction *HandOnMenu::addDraftAction(const QString &text, void (HandOnMenu::*use)(const Scope &, const IssueDraft &))
{
    return addAction(text, this, [this, use] {
        m_drafting.start(m_queries.ask(draftOf, m_scope, m_subject),
                         [this, use, scope = m_scope](const Result<IssueDraft> &draft) {
                             if (draft)
                                 (this->*use)(*scope, *draft);
                             else
                                 emit reported(draft.error().message);
                         });
    });
}

void HandOnMenu::setSubject(const ScopePtr &scope, IssueSubject subject)
{
    m_scope = scope;
    m_subject = std::move(subject);
    for (QAction *action : actions())
        action->setEnabled(true);
    m_openForm->setEnabled(!scope->project().abilities.pages.newIssue.isEmpty());
    m_unmark->setVisible(known() && !known()->issue.isFromTracker);
    // The user has typed the address of a mark, and a server has sent that of a tracker's issue.
    m_openIssue->setVisible(known()
                            && (known()->issue.isFromTracker
                                    ? !ownAddress(scope->project(), known()->issue.issue).isEmpty()
                                    : isWebAddress(known()->issue.issue)));
}

void HandOnMenu::offerIn(ItemTree &list)
{
    list.insertRowActions(actions());
}

QPushButton *HandOnMenu::newButton()
{
    auto *button = new QPushButton(Tr::tr("Hand on"));
    button->setMenu(this);
    return button;
}

const std::optional<KnownAs> &HandOnMenu::known() const
{
    static const std::optional<KnownAs> none;
    if (const auto *finding = std::get_if<Finding>(&m_subject))
        return finding->known;
    const auto *group = std::get_if<ErrorGroup>(&m_subject);
    return group ? group->known : none;
}

void HandOnMenu::copy(const Scope & /*scope*/, const IssueDraft &draft)
{
    QGuiApplication::clipboard()->setText(
        u"## %1\n\n%2\n"_s.arg(markdownText(draft.title), draft.issueBody(IssueDraft::Detail::Excerpt)));
    emit reported(Tr::tr("The issue is on the clipboard."));
}

void HandOnMenu::openForm(const Scope &scope, const IssueDraft &draft)
{
    // A repository without blank issues leads to its templates, which drop the text.
    copy(scope, draft);
    openInBrowser(draft.formAddress(scope.project()));
    emit reported(Tr::tr(
        "The form is open in your browser, and its text is on the clipboard too. Nothing is posted until you submit it."));
}

void HandOnMenu::askToMark(const Scope &scope, const IssueDraft &draft)
{
    const std::optional<KnownIssue> before =
        draft.known && !draft.known->issue.isFromTracker ? std::optional(draft.known->issue) : std::nullopt;
    KnownIssue offered = before.value_or(draft.mark);
    if (!draft.mark.finding.isEmpty())
        std::tie(offered.finding, offered.state) = std::pair(draft.mark.finding, draft.mark.state);
    auto *dialog = new KnownDialog(m_queries, scope, draft.title, offered, parentWidget());
    connect(dialog, &QDialog::accepted, this, [this, dialog, before, id = scope.project().id] {
        m_editor.editPreferences(id, [before, mark = dialog->mark()](Preferences &preferences) {
            std::erase_if(preferences.known, [&](const KnownIssue &each) {
                return each.isAboutTheSame(mark) || (before && each.isAboutTheSame(*before));
            });
            preferences.known.push_back(mark);
        });
    });
    dialog->open();
}

void HandOnMenu::unmark()
{
    m_editor.editPreferences(m_scope->project().id, [mark = known()->issue](Preferences &preferences) {
        std::erase_if(preferences.known, [&](const KnownIssue &each) { return each.isAboutTheSame(mark); });
    });
}

} // namespace runboard
