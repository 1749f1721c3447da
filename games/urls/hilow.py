from django.urls import path

from games.views import hilow, leaderboards

urlpatterns = [
    path("hilow/", hilow.table, name="hilow"),
    path("hilow/me/", hilow.record, name="hilow-record"),
    path("hilow/sessions/<int:pk>/", hilow.past_session, name="hilow-session"),
    path("leaderboards/", leaderboards.boards, name="leaderboards"),
    path("leaderboards/listing/", leaderboards.listing, name="leaderboards-listing"),
]
