from django.urls import path

from bunco_night.groups import (
    chat_views,
    co_host_views,
    group_views,
    kitty_views,
    member_views,
    night_views,
    rsvp_views,
    season_views,
)
from bunco_night.groups.group_file import views as file_views
from bunco_night.groups.past import views as past_views
from bunco_night.screens import guest_views

urlpatterns = [
    # A host who has signed in
    path("groups/", group_views.groups, name="groups"),
    path("groups/new/", group_views.new_group, name="new-group"),
    path("groups/from/<token:token>/", group_views.from_party, name="group-from-party"),
    path("groups/<number:pk>/", group_views.group, name="group"),
    path("groups/<number:pk>/settings/", group_views.group_settings, name="group-settings"),
    path("groups/<number:pk>/new-link/", group_views.new_season_link, name="new-season-link"),
    path("groups/<number:pk>/delete/", group_views.delete, name="delete-group"),
    path("groups/<number:pk>/reschedule/", group_views.reschedule_nights, name="reschedule"),
    path("groups/<number:pk>/chat/", chat_views.chat_texts, name="chat"),
    path("groups/<number:pk>/kitty/", kitty_views.kitty, name="kitty"),
    path("groups/kitty/<number:pk>/remove/", kitty_views.remove_line, name="remove-kitty-line"),
    path("groups/<number:pk>/co-hosts/", co_host_views.co_hosts, name="co-hosts"),
    path("groups/<number:pk>/co-hosts/remove/", co_host_views.remove, name="remove-co-host"),
    path("groups/<number:pk>/hand-over/", co_host_views.hand_over, name="hand-over-group"),
    path("groups/upload/", file_views.upload, name="upload-group"),
    path("groups/<number:pk>/file/", file_views.group_file, name="group-file"),
    path("groups/<number:pk>/file/download/", file_views.download_group, name="download-group"),
    path("groups/<number:pk>/file/choose/", file_views.choose_nights, name="choose-nights"),
    path("groups/<number:pk>/second-copy/", file_views.second_copy, name="second-copy"),
    path("groups/<number:pk>/past/", past_views.past_results, name="past-results"),
    path("groups/<number:pk>/past/sheet.csv", past_views.blank_sheet, name="blank-results"),
    path("groups/<number:pk>/past/undo/", past_views.undo_results, name="undo-results"),
    path("groups/<number:pk>/past/night/", past_views.past_night, name="past-night"),
    path("groups/<number:pk>/records/", past_views.old_records, name="old-records"),
    path("groups/<number:pk>/records/remove/", past_views.remove_record, name="remove-old-record"),
    path("groups/<number:pk>/members/", member_views.members, name="members"),
    path("groups/<number:pk>/members/put-back/", member_views.put_back, name="put-back"),
    path("groups/<number:pk>/plan/", night_views.plan, name="plan-night"),
    path("groups/member/<number:pk>/", member_views.member, name="member"),
    path("groups/member/<number:pk>/move-up/", member_views.move_up, name="move-up"),
    path("groups/member/<number:pk>/merge/", member_views.merge, name="merge-member"),
    path("groups/member/<number:pk>/delete/", member_views.delete, name="delete-member"),
    path("groups/night/<number:pk>/", night_views.night, name="group-night"),
    path("groups/night/<number:pk>/change/", night_views.change, name="change-night"),
    path("groups/night/<number:pk>/rules/", night_views.share_rules, name="share-rules"),
    path("groups/night/<number:pk>/give-away/", night_views.give_away, name="give-night-away"),
    path("groups/night/<number:pk>/everyone/", night_views.everyone, name="everyone-is-coming"),
    path("groups/night/<number:pk>/as-last-time/", night_views.as_last_time, name="as-last-time"),
    path("groups/night/<number:pk>/unseat/", night_views.take_back_seats, name="unseat-night"),
    path("groups/night/<number:pk>/answer/", night_views.answer, name="answer-for"),
    path("groups/night/<number:pk>/new-link/", night_views.new_rsvp_link, name="new-rsvp-link"),
    path("groups/night/<number:pk>/cancel/", night_views.cancel, name="cancel-night"),
    # A night's RSVP link
    path("rsvp/<token:token>/", rsvp_views.invitation, name="rsvp"),
    path("rsvp/<token:token>/<number:member>/", rsvp_views.reply, name="reply"),
    path("rsvp/<token:token>/news/", rsvp_views.news, name="rsvp-news"),
    path("rsvp/<token:token>/night.ics", rsvp_views.calendar, name="calendar"),
    # A group's season link
    path("season/<token:token>/", season_views.standings, name="season"),
    path("season/<token:token>/member/<number:member>/", season_views.member, name="season-member"),
    path("season/<token:token>/night/<number:party>/", season_views.night, name="season-night"),
    path("season/<token:token>/awards/", season_views.awards, name="season-awards"),
    path("season/<token:token>/season.csv", season_views.spreadsheet, name="season-csv"),
    # The guests' link
    path("cards/<token:token>/<number:guest>/pictures/", guest_views.pictures, name="pictures"),
]
