"""The dashboard's only way to the saved reviews: their list, and the open one's name and controls."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import streamlit as st

from aradash.i18n import Translator, isolate
from aradash.presentation.phrases import listing
from aradash.presentation.reviews import default_name, describe_problem, facts
from aradash.review.saving import ListedReview, ReviewError, ReviewProblem, SavedReviews
from aradash.review.saving.exchange import EXTENSION, Parcel, pack
from aradash.text.file_names import safe_stem
from aradash.ui.components import markup, saved, uploads, widgets
from aradash.ui.keeper import Keeper
from aradash.ui.server.exposure import visit_is_shared
from aradash.ui.session import choices, translator, workspace
from aradash.ui.state import Workspace

_LISTED_AT_FIRST = 5
_NAME_PIXELS = 320


def saved_reviews() -> SavedReviews | None:
    """None whenever other machines can reach the server."""
    return None if visit_is_shared() else SavedReviews()


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except ReviewError as error:
        markup.notices([describe_problem(error, translator())], "error")


def keep_saving() -> None:
    """On every screen: see that the review is being saved, and say so at once if that fails."""
    t, space, reviews = translator(), workspace(), saved_reviews()
    if reviews and space.kept:
        space.keep(lambda: Keeper(space, reviews, t)).t = t
    with st.container():
        if error := space.keeper and space.keeper.problem:
            deleted = error.problem is ReviewProblem.DELETED
            advice = "" if deleted else t("reviews.retrying")
            markup.notices([f"{t('reviews.not_saved')} {describe_problem(error, t)} {advice}"], "error")
            if deleted:
                st.button(t("reviews.save_again"), key="save-again", on_click=space.stop_keeping)


def privacy_line() -> str:
    t = translator()
    if visit_is_shared():
        return t("app.privacy_shared")
    return t("app.privacy" if workspace().kept else "reviews.privacy_not_kept")


def is_safe_to_leave() -> bool:
    """Whether starting another review would lose nothing that is loaded."""
    space = workspace()
    if space.is_reading:
        return False
    if space.keeper and space.has_own_texts:
        return space.keeper.settle()
    return not any(space.shelves.values())


def _own_name(space: Workspace, t: Translator) -> str:
    review = space.keeper and space.keeper.review
    return review.name if review else default_name(space.contents(), space.zip_name, t)


def _shown_name(space: Workspace, t: Translator) -> str:
    """A review may be named after a student."""
    return t("reviews.hidden_name") if space.decisions.anonymous else _own_name(space, t)


def show_open() -> None:
    """The open review's name and controls, once there is a text."""
    t, space = translator(), workspace()
    if not space.has_own_texts or visit_is_shared():
        return
    findings = space.saved_findings
    status = t("reviews.kept" if space.kept else "reviews.not_kept")
    if findings:
        status += " " + t("reviews.reopened", day=isolate(findings.checked.day))
    with st.container(horizontal=True, vertical_alignment="center"):
        markup.show("review", isolate(_shown_name(space, t)), status)
        if findings:
            st.button(
                t("reviews.check_again"),
                key="check-again",
                icon=":material/refresh:",
                on_click=space.check_again,
            )
        with st.popover(t("reviews.this"), icon=":material/save:", key=f"this-review-{space.kept}"):
            _controls(space, t)


def warn_of_missing_collections() -> None:
    t = translator()
    if workspace().reopened and (missing := saved.missing_collections()):
        markup.notices([t("reviews.missing_collections", names=listing(missing, t))])


def _controls(space: Workspace, t: Translator) -> None:
    name = _shown_name(space, t)
    with st.container(width=_NAME_PIXELS):
        _keep_switch(space, t)
        if keeper := space.keeper:
            _rename_form("open", partial(_rename_open, keeper))
        st.download_button(
            t("reviews.export"),
            partial(_exported, space, name),
            f"{safe_stem(name)}.{EXTENSION}",
            "application/octet-stream",
            key="export-review",
            on_click="ignore",
            icon=":material/ios_share:",
            width="stretch",
        )
        st.caption(t("reviews.export_help"))


def _exported(space: Workspace, name: str) -> bytes:
    """From memory, so that it works on a full disk too."""
    return pack(Parcel(name, space.contents(), space.decisions))


def _keep_switch(space: Workspace, t: Translator) -> None:
    def switch(kept: bool) -> None:
        if kept or not space.has_own_texts:
            space.stop_keeping()
            space.kept = kept
        else:
            choices()["stop keeping"] = True

    label = t("reviews.keep" if space.has_own_texts else "reviews.keep_next")
    widgets.bound(st.toggle, "keep", label, space.kept, switch, help=t("reviews.keep_help"))


def confirm_not_keeping() -> None:
    """Turning the switch off erases what was saved, so it asks first."""
    t, space = translator(), workspace()

    def erase() -> None:
        if space.keeper:
            space.keeper.erase()
        space.kept, space.keeper = False, None

    if choices().pop("stop keeping", False):
        question = t("reviews.stop_question", name=isolate(_shown_name(space, t)))
        st.dialog(t("reviews.stop"))(_confirm)(question, erase)


def _confirm(question: str, erase: Callable[[], None]) -> None:
    t = translator()
    markup.show("question", question)
    with st.container(horizontal=True):
        confirmed = st.button(t("reviews.erase_yes"), key="erase-yes", type="primary")
        if st.button(t("job.cancel"), key="erase-no"):
            st.rerun()
    if confirmed:
        with _explained():
            erase()
            st.rerun()


def _rename_open(keeper: Keeper, name: str) -> None:
    keeper.settle()
    if keeper.review is None:
        raise keeper.problem or ReviewError(ReviewProblem.FAILED)
    keeper.review.name = keeper.reviews.rename(keeper.review.file.id, name)


def _rename_form(key: str, rename: Callable[[str], object]) -> None:
    t = translator()
    with st.form(f"renaming-review-{key}", border=False, clear_on_submit=True):
        name = st.text_input(t("reviews.new_name"), key=f"review-name-{key}")
        submitted = st.form_submit_button(t("reviews.rename"), key=f"rename-review-{key}", width="stretch")
    if submitted:
        with _explained():
            rename(name)
            st.rerun()


def show_saved() -> None:
    """On the first screen, while no text is loaded."""
    t, space, reviews = translator(), workspace(), saved_reviews()
    if reviews is None:
        return
    listed = []
    with _explained():
        listed = reviews.listed()
    with st.container(horizontal=True, vertical_alignment="center"):
        markup.show("review", t("reviews.title"), t("reviews.where" if listed else "reviews.none"))
        _keep_switch(space, t)
        with st.popover(t("reviews.import"), icon=":material/file_open:", key="open-import"):
            st.file_uploader(t("reviews.import_label"), accept_multiple_files=True, key="import-review")
    if files := uploads.new_files("import-review"):
        with _explained(), st.spinner(t("reviews.opening")):
            imported = [reviews.import_file(data) for _, data in files]
            _open(reviews, imported[0].id)
    everything = choices().get("all reviews") or len(listed) <= _LISTED_AT_FIRST
    if listed:
        with st.container(border=True, gap="xsmall", key="saved-reviews"):
            for number, review in enumerate(listed if everything else listed[:_LISTED_AT_FIRST], start=1):
                _row(reviews, review, number)
    if not everything:
        show_all = partial(widgets.choose, "all reviews", True)
        st.button(t("reviews.show_all", count=len(listed)), key="all-reviews", on_click=show_all)


def _row(reviews: SavedReviews, review: ListedReview, number: int) -> None:
    t, key = translator(), safe_stem(review.id)
    name = t("reviews.numbered", number=number) if workspace().decisions.anonymous else review.name
    with st.container(horizontal=True, vertical_alignment="center"):
        markup.show("review", isolate(name), facts(review, t))
        unreadable = review.error is not None
        opening = st.button(t("reviews.open"), key=f"open-review-{key}", type="primary", disabled=unreadable)
        # Its key changes with the name, which closes it.
        with st.popover(t("reviews.rename"), key=f"open-rename-{key}-{hash(name)}", disabled=unreadable):
            _rename_form(key, partial(reviews.rename, review.id))
        if st.button(t("reviews.delete"), key=f"delete-review-{key}"):
            question = t("reviews.delete_question", name=isolate(name))
            st.dialog(t("reviews.delete_title"))(_confirm)(question, partial(reviews.remove, review.id))
    if opening:
        with _explained():
            _open(reviews, review.id)


def _open(reviews: SavedReviews, review_id: str) -> None:
    space, review = workspace(), reviews.open(review_id)
    space.reopen(review.contents.value, review.decisions.value)
    space.keep(lambda: Keeper(space, reviews, translator(), review))
    st.rerun()
