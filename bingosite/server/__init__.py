"""What stands between uvicorn and Django. `bingosite.asgi` is the way in."""
