#include "views/window/actions/problemactions.h"

#include "models/analysis/findings/findings.h"
#include "models/topics/output/markdown.h"
#include "models/topics/problems/issuedraft.h"
#include "views/widgets/controls/controls.h"
#include "views/window/dialogs/knowndialog.h"
#include <QClipboard>
#include <QGuiApplication>

namespace runboard {

namespace {

using UseDraft = std::function<void(const Scope &, const IssueDraft &)>;

std::optional<IssueSubject> issueSubjectOf(const Detail &detail)
{
    if (const auto *finding = std::get_if<Finding>(&detail.subject))
        return *finding;
    if (const auto *group = std::get_if<ErrorGroup>(&detail.subject))
        return *group;
    const auto *test = std::get_if<TestName>(&detail.subject);
    return test ? std::optional<IssueSubject>(test->name) : std::nullopt;
}

std::optional<KnownIssue> knownIssueOf(const Detail &detail)
{
    std::optional<KnownAs> known;
    if (const auto *finding = std::get_if<Finding>(&detail.subject))
        known = finding->known;
    else if (const auto *group = std::get_if<ErrorGroup>(&detail.subject))
        known = group->known;
    return known ? std::optional(known->issue) : std::nullopt;
}

bool isMarkedHere(const Detail &detail)
{
    return knownIssueOf(detail) && !knownIssueOf(detail)->isFromTracker;
}

/// The user has typed the address of a mark, and a server has sent that of a tracker's issue.
QString issueAddressOf(const Detail &detail)
{
    const QString address = knownIssueOf(detail).value_or(KnownIssue()).issue;
    return isMarkedHere(detail) || address.isEmpty() ? address : ownAddress(detail.scope->project(), address);
}

void copyIssue(const IssueDraft &draft)
{
    QGuiApplication::clipboard()->setText(
        u"## %1\n\n%2\n"_s.arg(markdownText(draft.title), draft.issueBody(IssueDraft::Detail::Excerpt)));
}

void askToMark(QWidget &parent, Queries &queries, ProjectEditor &editor, const Scope &scope, const IssueDraft &draft)
{
    const std::optional<KnownIssue> before =
        draft.known && !draft.known->issue.isFromTracker ? std::optional(draft.known->issue) : std::nullopt;
    KnownIssue offered = before.value_or(draft.mark);
    if (!draft.mark.finding.isEmpty())
        std::tie(offered.finding, offered.state) = std::pair(draft.mark.finding, draft.mark.state);
    auto *dialog = new KnownDialog(queries, scope, draft.title, offered, parent.window());
    QObject::connect(dialog, &QDialog::accepted, &editor, [&editor, dialog, before, id = scope.project().id] {
        editor.editPreferences(id, [before, mark = dialog->mark()](Preferences &preferences) {
            std::erase_if(preferences.known, [&](const KnownIssue &each) {
                return each.isAboutTheSame(mark) || (before && each.isAboutTheSame(*before));
            });
            preferences.known.push_back(mark);
        });
    });
    dialog->open();
}

ActionBar::Naming forProblems(const QString &text)
{
    return [text](const Detail &detail) { return issueSubjectOf(detail) ? text : QString(); };
}

std::function<void(const Detail &)> withDraft(ActionBar &bar, Queries &queries, const UseDraft &use)
{
    return [&bar, &queries, use](const Detail &detail) {
        whenReady(queries.ask(draftOf, detail.scope, *issueSubjectOf(detail)), &bar,
                  [&bar, use, scope = detail.scope](const Result<IssueDraft> &draft) {
                      if (draft)
                          use(*scope, *draft);
                      else
                          emit bar.reported(draft.error().message);
                  });
    };
}

void offerSharing(ActionBar &bar, Queries &queries)
{
    const UseDraft copy = [&bar](const Scope &, const IssueDraft &draft) {
        copyIssue(draft);
        emit bar.reported(Tr::tr("The issue is on the clipboard."));
    };
    const UseDraft openForm = [&bar](const Scope &scope, const IssueDraft &draft) {
        // A repository without blank issues leads to its templates, which drop the text.
        copyIssue(draft);
        openInBrowser(draft.formAddress(scope.project()));
        emit bar.reported(Tr::tr(
            "The form is open in your browser, and its text is on the clipboard too. Nothing is posted until you submit it."));
    };
    const auto formName = [](const Detail &detail) {
        return issueSubjectOf(detail) && !detail.scope->project().abilities.pages.newIssue.isEmpty()
            ? Tr::tr("Open an issue")
            : QString();
    };
    QMenu *menu = bar.offerMenu(forProblems(Tr::tr("Share")));
    bar.offer(formName, withDraft(bar, queries, openForm), menu);
    bar.offer(forProblems(Tr::tr("Copy as issue")), withDraft(bar, queries, copy), menu);
    bar.offer(
        [](const Detail &detail) {
            return isWebAddress(issueAddressOf(detail)) ? Tr::tr("Open its issue") : QString();
        },
        [](const Detail &detail) { openInBrowser(issueAddressOf(detail)); }, menu);
}

} // namespace

void offerProblemActions(ActionBar &bar, Queries &queries, ProjectEditor &editor)
{
    offerSharing(bar, queries);
    bar.offer(forProblems(Tr::tr("Mark as known…")),
              withDraft(bar, queries, std::bind_front(askToMark, std::ref(bar), std::ref(queries), std::ref(editor))));
    bar.offer([](const Detail &detail) { return isMarkedHere(detail) ? Tr::tr("No longer known") : QString(); },
              [&editor](const Detail &detail) {
                  editor.editPreferences(
                      detail.scope->project().id, [mark = *knownIssueOf(detail)](Preferences &preferences) {
                          std::erase_if(preferences.known,
                                        [&](const KnownIssue &each) { return each.isAboutTheSame(mark); });
                      });
              });
    QAction *mute = bar.offerFor<Finding>(
        [](const Scope &, const Finding &finding) { return finding.muted ? Tr::tr("Unmute") : Tr::tr("Mute"); },
        [&editor](const Scope &scope, const Finding &finding) {
            editor.editPreferences(scope.project().id, [finding](Preferences &preferences) {
                setMuted(preferences, finding, !finding.muted);
            });
        });
    mute->setShortcut(Qt::Key_M);
}

} // namespace runboard
