@echo off
rem Double-click this to have every results file in the input folder scored whenever it is saved.
setlocal
chcp 65001 >nul
rem In a folder made by "scorebook init", this is the Python that scorebook is installed in.
set "PYTHON="
pushd "%~dp0"
if not exist pyproject.toml goto elsewhere
if not exist scorebook\__main__.py goto elsewhere

rem The code runs from this folder, so only a change in what it needs calls for another install.
set "PYTHON=.venv\Scripts\python.exe"
if not exist .venv\installed.toml goto setup
"%PYTHON%" -c "import filecmp, sys; sys.exit(not filecmp.cmp('pyproject.toml', '.venv/installed.toml', False))" 2>nul
if %errorlevel%==0 goto watch

:setup
set "FOUND=py -3"
%FOUND% -c "import sys; sys.exit(min(sys.version_info[:2], (3, 11)) != (3, 11))" >nul 2>nul
if %errorlevel%==0 goto install
set "FOUND=python"
%FOUND% -c "import sys; sys.exit(min(sys.version_info[:2], (3, 11)) != (3, 11))" >nul 2>nul
if %errorlevel%==0 goto install
echo scorebook needs Python 3.11 or later. Get it from https://www.python.org/downloads/ and try again.
goto failed

:install
echo Setting up. This takes a few minutes, and needs the internet.
"%PYTHON%" -m pip --version >nul 2>nul
if not %errorlevel%==0 %FOUND% -m venv --clear .venv
"%PYTHON%" -m pip install -q -e .
if %errorlevel%==0 goto installed
echo Setting up failed. If the connection is fine, a library may not be ready for this Python: try Python 3.13.
goto failed
:installed
copy /y pyproject.toml .venv\installed.toml >nul

goto watch

:elsewhere
if defined PYTHON if exist input goto watch
echo This file only works in its own folder, beside the input folder. Move it back there.
echo To start it from somewhere else, make a shortcut to it.
goto failed

:watch
if exist "%PYTHON%" goto found
echo scorebook isn't where it was. Delete this file, and run scorebook init here again.
goto failed
:found
if not exist input "%PYTHON%" -m scorebook init
"%PYTHON%" -m scorebook watch
if %errorlevel%==0 exit /b 0
echo scorebook stopped. The reason is above.

:failed
pause
exit /b 1
